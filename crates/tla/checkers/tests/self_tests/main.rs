//! Real TLC checks the assumptions of the TLA+ modules that test our own.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const FOLDERS: [&str; 4] = [
    "modules",
    "tests/self_tests",
    "../../../libraries/recursion",
    "../../../libraries/selftest",
];

fn lay_out(folder: &Path) -> io::Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    for source in FOLDERS {
        for file in fs::read_dir(package.join(source))? {
            let file = file?;
            fs::copy(file.path(), folder.join(file.file_name()))?;
        }
    }
    gainsay_tla_checkers::write_launcher(folder)
}

fn assert_holds(module: &str) {
    let jar = env::var_os("GAINSAY_TLA2TOOLS").expect("GAINSAY_TLA2TOOLS is set");
    let folder = tempfile::tempdir().unwrap();
    lay_out(folder.path()).unwrap();
    let tlc = Command::new(env::var_os("GAINSAY_JAVA").unwrap_or("java".into()))
        .current_dir(&folder)
        .arg(format!("-Djava.io.tmpdir={}", folder.path().display()))
        .args(["-Duser.home=.", "-Djdk.net.hosts.file=hosts", "-cp"])
        .arg(fs::canonicalize(jar).unwrap())
        .args(["Stock.java", "tlc2.TLC", module])
        .output()
        .unwrap();
    let output = String::from_utf8_lossy(&tlc.stdout);
    assert!(output.contains("No error has been found"), "{output}");
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn the_sides_of_the_recursion_library_agree() {
    assert_holds("RecursionPairs");
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn the_apalache_and_variants_modules_obey_their_laws() {
    assert_holds("ModuleLaws");
}
