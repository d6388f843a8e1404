//! Markdown tables, printed a row at a time so that a long run shows progress.

/// A table that prints its heading with its first row, and nothing if it gets none.
pub struct Table {
    heading: Vec<String>,
    started: bool,
}

impl Table {
    pub fn new(heading: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { heading: heading.into_iter().map(|cell| cell.to_string()).collect(), started: false }
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        if !std::mem::replace(&mut self.started, true) {
            println!();
            print_row(&self.heading[0], self.heading[1..].iter().cloned());
            print_row("---", self.heading[1..].iter().map(|_| "--:".to_owned()));
        }
        print_row(name, cells);
    }
}

fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: String = cells.into_iter().map(|cell| format!(" {cell:>16} |")).collect();
    println!("| {name:<36} |{cells}");
}

/// Seconds in the unit that suits them, such as `1.25 µs`.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_digits(seconds / scale))
}

/// A time and how many times as fast as the baseline it is, such as `1.25 µs, 80.0×`.
pub fn time_and_ratio(seconds: f64, baseline: f64) -> String {
    format!("{}, {}×", time(seconds), three_digits(baseline / seconds))
}

fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$}")
}
