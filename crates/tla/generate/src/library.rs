//! The operators that entries may call, each with the definitions that the two checkers read.

use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Name;

/// In both specs an operator goes by [`Export::name`], so one entry can be evaluated on either.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// What Apalache reads. It gives the types, and the values that entries are expected to have.
    pub typed: Spec,
    /// What TLC reads.
    pub recursive: Spec,
    pub exports: Vec<Export>,
}

#[derive(Clone, Debug)]
pub struct Export {
    /// `Module!Operator`
    pub name: Name,
    pub module: Name,
    pub operator: Name,
    /// How counts and people name it: the operator alone, unless another module has one too.
    pub label: Name,
    pub link: Link,
    /// Whether a Java class has the name of the module that TLC instantiates.
    pub has_java_class: bool,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// How an operator's definition reaches the checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Both get a copy.
    Inline,
    /// TLC instantiates the module, so that Java overrides apply.
    Instance,
    /// TLC instantiates another module, which is meant to be equivalent.
    Diff { tlc_module: Name },
}

impl Library {
    pub fn export(&self, name: Name) -> Option<&Export> {
        self.exports.iter().find(|export| export.name == name)
    }

    /// The library whose operators are copies of the definitions that TLC reads.
    pub fn copied(&self) -> Library {
        let inline = |export: &Export| Export {
            link: Link::Inline,
            has_java_class: false,
            ..export.clone()
        };
        Library {
            typed: self.recursive.clone(),
            exports: self.exports.iter().map(inline).collect(),
            ..Library::default()
        }
    }
}

impl Export {
    /// The module that TLC instantiates for this operator, if any.
    pub fn tlc_module(&self) -> Option<Name> {
        match self.link {
            Link::Inline => None,
            Link::Instance => Some(self.module),
            Link::Diff { tlc_module } => Some(tlc_module),
        }
    }
}
