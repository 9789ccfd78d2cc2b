//! What `config.toml` takes and refuses.

use crate::workbench::{Ran, Workbench};

fn run_with(settings: &str) -> Ran {
    let bench = Workbench::new(&[]);
    bench.write("corpus/config.toml", settings);
    bench.run("run --checkers none --max-entries 30 --seed 1 --json")
}

#[test]
fn a_bad_setting_is_refused_with_its_place_and_remedy() {
    let cases: [(&str, &[&str]); 8] = [
        (
            "[generator]\nmax_node = 5",
            &["config.toml:2:1", "did you mean `max_nodes`?"],
        ),
        (
            "[generator]\nmax_nodes = 0",
            &["config.toml:2:13", "from 1 to 10000"],
        ),
        (
            "[generator]\nignore = [\"sets\"]",
            &["config.toml:2:", "finite_set"],
        ),
        (
            "[generator]\nweights = { set_unoin = 2 }",
            &["config.toml:2:25", "`set_union`"],
        ),
        (
            "[generator]\nclasspath = [\"gone\"]",
            &["config.toml:2:14", "no folder or JAR"],
        ),
        (
            "[workflow]\ncheckers = [\"tlx\"]",
            &["config.toml:2:", "`tlc`"],
        ),
        ("[workflow.tlc\n", &["config.toml:1:"]),
        (
            "[pbt]\nrichness_cohorts = 40",
            &["cohort 39", "richness_cohorts"],
        ),
    ];
    for (settings, parts) in cases {
        run_with(settings).exits(2).says(parts);
    }
}

#[test]
fn a_key_that_only_fuzztla_uses_gets_one_notice() {
    let ran =
        run_with("[pbt]\nmax_input_bytes = 10240\n[workflow.parser]\ntimeout_sec = 30").exits(0);
    assert_eq!(
        ran.messages.matches("has no effect").count(),
        2,
        "{}",
        ran.messages
    );
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let ran = run_with("\u{feff}[workflow]\r\n\tmax_entries = 7 # ∀\r\n").exits(0);
    assert_eq!(ran.json()["entries"], 7);
}

#[test]
fn every_default_that_init_shows_can_be_taken_out_of_its_comment() {
    let bench = Workbench::new(&[]);
    bench.run("init").exits(0);
    let template = bench.read("corpus/config.toml");
    let uncommented = |line| match str::strip_prefix(line, "# ") {
        Some(setting) if setting.contains(" = ") => setting,
        _ => line,
    };
    let settings = Vec::from_iter(template.lines().map(uncommented));
    bench.write("corpus/config.toml", &settings.join("\n"));
    bench.run("run --checkers none --max-entries 30").exits(0);
}
