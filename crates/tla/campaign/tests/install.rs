//! `tools install` against a server on this machine.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::{fs, thread};

use flate2::Compression;
use flate2::write::GzEncoder;
use gainsay_tla_campaign::tools::{Release, install};
use gainsay_tla_checkers::Tool;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Answers one request with each body in turn, or with 404 for none.
fn serve(bodies: Vec<Option<Vec<u8>>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (body, stream) in bodies.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            BufReader::new(&stream)
                .lines()
                .map(Result::unwrap)
                .find(String::is_empty);
            let (status, body) =
                body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    site
}

/// Just enough of a jar to be recognised.
fn jar(tool: Tool, version: &str) -> Vec<u8> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file(
        tool.main_class().replace('.', "/") + ".class",
        SimpleFileOptions::default(),
    )
    .unwrap();
    jar.write_all(&[0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 65])
        .unwrap();
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())
        .unwrap();
    write!(jar, "Implementation-Version: {version}\r\n").unwrap();
    jar.finish().unwrap().into_inner()
}

#[test]
fn a_jar_is_unpacked_from_an_archive_with_the_right_hash_and_fetched_only_once() {
    let contents = jar(Tool::Apalache, "0.62.0");
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(contents.len() as u64);
    archive
        .append_data(
            &mut header,
            Release::APALACHE.member.unwrap(),
            &contents[..],
        )
        .unwrap();
    let archive = archive.into_inner().unwrap().finish().unwrap();
    let sha256 = hex::encode(Sha256::digest(&archive));
    let release = Release {
        sha256: Some(&sha256),
        ..Release::APALACHE
    };
    let (site, folder) = (
        serve(vec![Some(archive), None]),
        tempfile::tempdir().unwrap(),
    );
    for _ in 0..2 {
        let jar = install(release, &site, folder.path()).unwrap();
        assert_eq!((jar.version.as_str(), jar.java_release), ("0.62.0", 21));
        assert_eq!(fs::read(jar.path).unwrap(), contents);
    }
}

#[test]
fn a_wrong_hash_or_a_missing_release_installs_nothing() {
    let site = serve(vec![Some(jar(Tool::Tla2tools, "forged")), None]);
    let folder = tempfile::tempdir().unwrap();
    for part in ["not 936a2620", "404"] {
        let error = install(Release::STABLE_TLC, &site, folder.path())
            .unwrap_err()
            .to_string();
        assert!(error.contains(part), "{error}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_release_without_a_known_hash_must_keep_its_first_one() {
    let [first, second] = ["1", "2"].map(|version| Some(jar(Tool::Tla2tools, version)));
    let (site, folder) = (serve(vec![first, second]), tempfile::tempdir().unwrap());
    let installed = install(Release::CURRENT_TLC, &site, folder.path()).unwrap();
    fs::remove_file(installed.path).unwrap();
    let error = install(Release::CURRENT_TLC, &site, folder.path())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains(&installed.sha256) && error.contains("tla2tools.json"),
        "{error}"
    );
}
