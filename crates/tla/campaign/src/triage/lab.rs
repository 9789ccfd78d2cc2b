//! What an investigation works with, inside a campaign or by itself.

use gainsay_tla_checkers::Linkage;
use gainsay_tla_generate::Library;

use crate::Corpus;
use crate::tools::Lineup;

#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub corpus: &'a Corpus,
    pub library: &'a Library,
    /// With plain names.
    pub linkage: &'a Linkage<'a>,
    /// The same for [`Library::copied`].
    pub copies: &'a Linkage<'a>,
    pub lineup: &'a Lineup,
}
