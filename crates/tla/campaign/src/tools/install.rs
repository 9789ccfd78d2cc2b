//! Fetches the checkers' official releases and checks their hashes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::read::GzDecoder;
use gainsay_tla_checkers::{Jar, Tool, sha256};
use tempfile::NamedTempFile;

use crate::Error;

#[derive(Clone, Copy, Debug)]
pub struct Release<'a> {
    pub tool: Tool,
    /// Under the site that holds the releases.
    pub path: &'a str,
    /// Without one, the hash of the first download is recorded and later ones must match it.
    pub sha256: Option<&'a str>,
    /// Where the jar lies, if the download is a `.tgz`.
    pub member: Option<&'a str>,
}

impl Release<'_> {
    pub const SITE: &'static str = "https://github.com";

    pub const STABLE_TLC: Release<'static> = Release {
        tool: Tool::Tla2tools,
        path: "tlaplus/tlaplus/releases/download/v1.7.4/tla2tools.jar",
        sha256: Some("936a262061c914694dfd669a543be24573c45d5aa0ff20a8b96b23d01e050e88"),
        member: None,
    };

    /// A pre-release that its authors replace as they go.
    pub const CURRENT_TLC: Release<'static> = Release {
        tool: Tool::Tla2tools,
        path: "tlaplus/tlaplus/releases/download/v1.8.0/tla2tools.jar",
        sha256: None,
        member: None,
    };

    pub const APALACHE: Release<'static> = Release {
        tool: Tool::Apalache,
        path: "apalache-mc/apalache/releases/download/v0.62.0/apalache-0.62.0.tgz",
        sha256: Some("9a95bc116172f305ec8d604d31f97ffd3eafb145d717382fcd6eb6558daf39f7"),
        member: Some("apalache-0.62.0/lib/apalache.jar"),
    };
}

/// What was installed from a release, kept beside the jar.
#[derive(serde::Serialize, serde::Deserialize)]
struct Receipt {
    path: String,
    download_sha256: String,
    jar_sha256: String,
}

/// Puts the release's jar in `folder`. What is there stays unless the new jar is whole and right.
pub fn install(release: Release, site: &str, folder: &Path) -> Result<Jar, Error> {
    let target = super::installed(release.tool, folder.to_owned());
    let receipt_path: PathBuf = target.with_extension("json");
    let receipt = fs::read(&receipt_path)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
    let receipt = receipt.filter(|receipt| receipt.path == release.path);
    if let (Some(receipt), Ok(jar)) = (&receipt, Jar::open(release.tool, &target))
        && jar.sha256 == receipt.jar_sha256
    {
        return Ok(jar);
    }
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let url = format!("{}/{}", site.trim_end_matches('/'), release.path);
    let failed = |cause: io::Error| {
        let help = format!(
            "download it elsewhere, and set {} to the jar",
            release.tool.variable()
        );
        Error::unable(format!("cannot fetch {url}: {cause}\nhelp: {help}"))
    };
    let download = download(&url, folder).map_err(failed)?;
    let download_sha256 = sha256(download.path()).map_err(failed)?;
    let known = release.sha256.or(receipt
        .as_ref()
        .map(|receipt| receipt.download_sha256.as_str()));
    if let Some(known) = known.filter(|known| *known != download_sha256) {
        let help = match release.sha256 {
            Some(_) => "nothing was installed; try again, or from another network".to_owned(),
            None => format!(
                "this release changes over time; to accept it, remove {}",
                receipt_path.display()
            ),
        };
        return Err(Error::unable(format!(
            "{url} has the sha256 {download_sha256}, not {known}\nhelp: {help}"
        )));
    }
    let unpacked = match release.member {
        Some(member) => unpack(download.path(), member, folder).map_err(failed)?,
        None => download,
    };
    let jar = Jar {
        path: target.clone(),
        ..Jar::open(release.tool, unpacked.path())?
    };
    unpacked
        .persist(&target)
        .map_err(|cause| Error::writing(&target)(cause.error))?;
    let receipt = Receipt {
        path: release.path.to_owned(),
        download_sha256,
        jar_sha256: jar.sha256.clone(),
    };
    let written =
        File::create(&receipt_path).and_then(|file| Ok(serde_json::to_writer(file, &receipt)?));
    written.map_err(Error::writing(&receipt_path))?;
    Ok(jar)
}

fn download(url: &str, folder: &Path) -> io::Result<NamedTempFile> {
    let patience = Some(Duration::from_secs(20));
    // Fails only if an earlier download has done it.
    #[expect(
        deprecated,
        reason = "the other provider takes minutes to build, and hashes are checked"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let request = ureq::get(url)
        .config()
        .timeout_resolve(patience)
        .timeout_connect(patience);
    let request = request
        .timeout_recv_response(patience)
        .timeout_recv_body(Some(Duration::from_secs(1_800)));
    let response = request.build().call().map_err(io::Error::other)?;
    stored(response.into_body().into_reader(), folder)
}

fn unpack(archive: &Path, member: &str, folder: &Path) -> io::Result<NamedTempFile> {
    for entry in tar::Archive::new(GzDecoder::new(File::open(archive)?)).entries()? {
        let entry = entry?;
        if entry.path()? == Path::new(member) {
            return stored(entry, folder);
        }
    }
    Err(io::Error::other(format!("it holds no {member}")))
}

fn stored(mut contents: impl io::Read, folder: &Path) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(folder)?;
    io::copy(&mut contents, &mut file)?;
    Ok(file)
}
