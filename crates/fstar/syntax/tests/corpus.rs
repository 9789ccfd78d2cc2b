//! The parser against public F* files.

use std::{env, fs, path::Path};

use gainsay_base::Sources;
use gainsay_fstar_syntax::{DeclarationKind, parse_module};

#[test]
#[ignore = "needs GAINSAY_FSTAR_CORPUS"]
fn every_public_declaration_is_read() {
    let root = env::var("GAINSAY_FSTAR_CORPUS").unwrap();
    let list = fs::read_to_string(Path::new(&root).join("corpus.tsv")).unwrap();
    let (mut read, mut unread) = (0, 0);
    for row in list.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let path = format!("{root}/{}/{}", columns[0], columns[2]);
        let mut sources = Sources::default();
        let source = sources.add(&path, &fs::read_to_string(&path).unwrap());
        for declaration in parse_module(&sources, source).declarations {
            match declaration.kind {
                DeclarationKind::Unreadable(_, problem) => {
                    println!("{}", problem.render(&sources));
                    unread += 1;
                }
                _ => read += 1,
            }
        }
    }
    println!("{read} declarations read, {unread} not");
    assert_eq!(unread, 0);
}
