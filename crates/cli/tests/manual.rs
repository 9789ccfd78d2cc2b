//! `gainsay completions` and `gainsay man`.

use std::fs;
use std::process::Command;

#[test]
fn bash_completes_an_option_of_a_subcommand() {
    let script = r#"source <("$0" completions bash)
        COMP_WORDS=(gainsay tla run --sha) COMP_CWORD=3
        _gainsay gainsay --sha run
        echo "${COMPREPLY[@]}""#;
    let output = Command::new("bash")
        .args(["-c", script, env!("CARGO_BIN_EXE_gainsay")])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "--shard\n");
}

#[test]
fn a_subcommand_has_a_man_page_with_its_examples() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man pages");
    let mut man = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    assert!(man.arg("man").arg(&pages).status().unwrap().success());
    let page = fs::read_to_string(pages.join("gainsay-fstar-test.1")).unwrap();
    assert!(page.contains("gainsay fstar test src"), "{page}");
}
