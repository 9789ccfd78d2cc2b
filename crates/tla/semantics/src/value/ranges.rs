//! Sets of integers as unions of intervals, on which every question is decidable.

use gainsay_base::Integer;

/// Equal sets are structurally equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ranges {
    /// Whether it holds all the integers before the first edge.
    unbounded_below: bool,
    /// Ascending: each integer whose membership differs from that of its predecessor.
    edges: Vec<Integer>,
}

fn successor(number: &Integer) -> Integer {
    number + &Integer::from(1)
}

impl Ranges {
    pub fn integers() -> Ranges {
        Ranges {
            unbounded_below: true,
            edges: Vec::new(),
        }
    }

    pub fn naturals() -> Ranges {
        Ranges::with_edges(vec![Integer::ZERO])
    }

    /// `low..high`, for `low <= high`.
    pub fn interval(low: Integer, high: &Integer) -> Ranges {
        Ranges::with_edges(vec![low, successor(high)])
    }

    pub fn from_ascending<'a>(members: impl IntoIterator<Item = &'a Integer>) -> Ranges {
        let mut edges = Vec::new();
        for member in members {
            if edges.pop_if(|end| end == member).is_none() {
                edges.push(member.clone());
            }
            edges.push(successor(member));
        }
        Ranges::with_edges(edges)
    }

    fn with_edges(edges: Vec<Integer>) -> Ranges {
        Ranges {
            unbounded_below: false,
            edges,
        }
    }

    pub fn contains(&self, number: &Integer) -> bool {
        let crossed = self.edges.partition_point(|edge| edge <= number);
        self.unbounded_below != (crossed % 2 == 1)
    }

    /// The integers for which `keep` holds, given their membership in each of the two sets.
    pub fn combine(&self, other: &Ranges, keep: impl Fn(bool, bool) -> bool) -> Ranges {
        let unbounded_below = keep(self.unbounded_below, other.unbounded_below);
        let mut edges = [&self.edges[..], &other.edges[..]].concat();
        edges.sort();
        let mut inside = unbounded_below;
        edges.retain(|edge| {
            let before = inside;
            inside = keep(self.contains(edge), other.contains(edge));
            inside != before
        });
        Ranges {
            unbounded_below,
            edges,
        }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The number of members, unless there are infinitely many.
    pub fn size(&self) -> Option<Integer> {
        let (intervals, rest) = self.edges.as_chunks();
        let lengths = intervals.iter().map(|[start, end]| end - start);
        (!self.unbounded_below && rest.is_empty())
            .then(|| lengths.fold(Integer::ZERO, |total, length| &total + &length))
    }

    /// The least and greatest member of each interval of a finite set.
    pub fn intervals(&self) -> impl Iterator<Item = (Integer, Integer)> {
        let (intervals, _) = self.edges.as_chunks();
        intervals
            .iter()
            .map(|[start, end]| (start.clone(), end - &Integer::from(1)))
    }

    /// The members of a finite set, ascending.
    pub fn members(&self) -> impl Iterator<Item = Integer> {
        self.intervals().flat_map(|(low, high)| {
            std::iter::successors(Some(low), move |member| {
                (*member < high).then(|| successor(member))
            })
        })
    }

    /// The one of `{}`, `Nat`, `Int` and `Int \ Nat` from which it differs finitely.
    pub fn ends(&self) -> Ranges {
        let one_sided = self.edges.len() % 2 == 1;
        Ranges {
            unbounded_below: self.unbounded_below,
            edges: one_sided.then_some(Integer::ZERO).into_iter().collect(),
        }
    }
}
