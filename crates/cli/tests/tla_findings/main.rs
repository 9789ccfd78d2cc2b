//! What becomes of a campaign's findings: signatures and the report, as a user meets them.

mod project;
mod report;
mod signatures;
