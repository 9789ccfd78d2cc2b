//! All that Apalache knows of a value before it asks the solver.

use gainsay_tla_semantics::Value;

/// Deeper levels are left out of the estimate.
const LEVELS: usize = 6;

/// The capacity of a value at each level of nesting, outermost first.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    levels: [Level; LEVELS],
    /// The value of an integer that Apalache's simplifier can compute.
    pub constant: Option<i64>,
}

#[derive(Clone, Copy, Default)]
struct Level {
    capacity: f64,
    /// Comparing two unordered collections compares every item with every other.
    is_unordered: bool,
}

impl Shape {
    pub fn integer(constant: Option<i64>) -> Shape {
        Shape {
            constant,
            ..Shape::default()
        }
    }

    pub fn of(value: &Value) -> Shape {
        let joined = |items: &mut dyn Iterator<Item = &Value>| {
            items.map(Shape::of).fold(Shape::default(), Shape::join)
        };
        match value {
            Value::Set(items) => joined(&mut items.iter()).set(items.len() as f64),
            Value::Tuple(items) => joined(&mut items.iter()).sequence(items.len() as f64),
            Value::Function(pairs) => {
                joined(&mut pairs.iter().flat_map(|(key, result)| [key, result]))
                    .set(pairs.len() as f64)
            }
            _ => Shape::default(),
        }
    }

    fn nested(self, outer: Level) -> Shape {
        let mut levels = self.levels;
        levels.rotate_right(1);
        levels[0] = outer;
        Shape {
            levels,
            constant: None,
        }
    }

    pub fn set(self, capacity: f64) -> Shape {
        self.nested(Level {
            capacity,
            is_unordered: true,
        })
    }

    pub fn sequence(self, capacity: f64) -> Shape {
        self.nested(Level {
            capacity,
            is_unordered: false,
        })
    }

    pub fn capacity(self) -> f64 {
        self.levels[0].capacity
    }

    pub fn item(self) -> Shape {
        let mut levels = self.levels;
        levels[0] = Level::default();
        levels.rotate_left(1);
        Shape {
            levels,
            constant: None,
        }
    }

    pub fn join(self, other: Shape) -> Shape {
        let levels = std::array::from_fn(|index| {
            let (a, b) = (self.levels[index], other.levels[index]);
            Level {
                capacity: a.capacity.max(b.capacity),
                is_unordered: a.is_unordered || b.is_unordered,
            }
        });
        Shape {
            levels,
            constant: None,
        }
    }

    /// The solver's constants that make up a value.
    pub fn cells(self) -> f64 {
        self.levels
            .iter()
            .rfold(1.0, |inner, level| 1.0 + level.capacity * inner)
    }

    /// The cost of comparing two values.
    pub fn comparison(self) -> f64 {
        let pairs = |level: &Level| {
            level.capacity
                * if level.is_unordered {
                    level.capacity
                } else {
                    1.0
                }
        };
        self.levels
            .iter()
            .rfold(1.0, |inner, level| 1.0 + pairs(level) * inner)
    }
}
