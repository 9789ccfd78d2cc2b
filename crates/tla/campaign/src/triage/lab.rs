//! What an investigation works with, inside a campaign or by itself.

use std::collections::BTreeMap;

use gainsay_tla_checkers::{Launch, Linkage};
use gainsay_tla_generate::Library;

use crate::{CheckerName, Corpus};

#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub corpus: &'a Corpus,
    pub library: &'a Library,
    /// With plain names.
    pub linkage: &'a Linkage<'a>,
    pub launches: &'a BTreeMap<CheckerName, Launch>,
}
