//! The results of `gainsay fstar test` as JUnit XML.

use gainsay_fstar_falsify::Status;

use super::report::{Row, count};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

fn escaped(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    text.replace(|c: char| c.is_control() && !c.is_ascii_whitespace(), " ")
}

pub fn report(rows: &[Row], replay: &str) -> String {
    let mut text = format!(
        "{DECLARATION}\n<testsuite name=\"gainsay fstar\" tests=\"{}\" failures=\"{}\" skipped=\"{}\">\n",
        rows.len(),
        count(rows, Status::Failed),
        count(rows, Status::GaveUp) + count(rows, Status::Skipped),
    );
    for row in rows {
        let [file, name, reason] = [
            &row.path.display().to_string(),
            row.name(),
            &row.reason().unwrap_or_default(),
        ]
        .map(escaped);
        let detail = match row.report.status {
            Status::Passed => format!("<system-out>{}</system-out>", escaped(&row.text(replay))),
            Status::Failed => format!(
                "<failure message=\"{reason}\">{}</failure>",
                escaped(&row.text(replay))
            ),
            Status::GaveUp | Status::Skipped => {
                format!("<skipped message=\"{}: {reason}\"/>", row.status())
            }
        };
        text += &format!(
            "  <testcase classname=\"{file}\" name=\"{name}\" time=\"{:.3}\">{detail}</testcase>\n",
            row.seconds
        );
    }
    text + "</testsuite>\n"
}
