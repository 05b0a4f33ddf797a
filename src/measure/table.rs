//! Tables, which are printed on standard output and shown in a report's page.

use std::fmt;

use serde::Serialize;

use crate::text::printable;

const MISSING: &str = "-";

#[derive(Debug, Serialize)]
pub struct Table {
    title: String,
    columns: Vec<Column>,
}

#[derive(Debug, Serialize)]
struct Column {
    heading: String,
    cells: Vec<String>,
    /// What each row sorts by; `None` in a column of words.
    figures: Option<Vec<Option<f64>>>,
}

/// Makes a table a column at a time, with a row for each of `rows`.
pub struct Columns<'a, T> {
    rows: &'a [T],
    columns: Vec<Column>,
}

impl<'a, T> Columns<'a, T> {
    pub fn of(rows: &'a [T]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    pub fn words(self, heading: &str, words: impl Fn(&T) -> &str) -> Self {
        self.text(heading, |row| words(row).to_owned())
    }

    /// As [`Self::words`], for words that are made up on the spot.
    pub fn text(mut self, heading: &str, text: impl Fn(&T) -> String) -> Self {
        let cells = self.rows.iter().map(|row| printable(&text(row))).collect();
        self.columns.push(Column { heading: heading.to_owned(), cells, figures: None });
        self
    }

    pub fn figure<F: Into<Option<f64>>>(
        self,
        heading: &str,
        decimals: usize,
        figure: impl Fn(&T) -> F,
    ) -> Self {
        self.labelled(heading, |row| {
            figure(row).into().map(|figure| (figure, format!("{figure:.decimals$}")))
        })
    }

    /// Ranges, which sort by their width.
    pub fn range(
        self,
        heading: &str,
        decimals: usize,
        range: impl Fn(&T) -> Option<[f64; 2]>,
    ) -> Self {
        self.labelled(heading, |row| {
            range(row)
                .map(|[low, high]| (high - low, format!("{low:.decimals$}-{high:.decimals$}")))
        })
    }

    /// Cells that sort by a figure and show a text.
    pub fn labelled(mut self, heading: &str, cell: impl Fn(&T) -> Option<(f64, String)>) -> Self {
        let parts = |row| cell(row).map_or((None, MISSING.into()), |(key, text)| (Some(key), text));
        let (figures, cells) = self.rows.iter().map(parts).unzip();
        self.columns.push(Column { heading: heading.to_owned(), cells, figures: Some(figures) });
        self
    }

    pub fn titled(self, title: impl Into<String>) -> Table {
        Table { title: title.into(), columns: self.columns }
    }
}

impl Column {
    /// The heading and the cells, padded to one width.
    fn lines(&self) -> Vec<String> {
        let texts = || std::iter::once(&self.heading).chain(&self.cells);
        let width = texts().map(|text| text.chars().count()).max().unwrap_or(0);
        let pad = |text: &String| {
            let gap = " ".repeat(width - text.chars().count());
            if self.figures.is_some() { gap + text } else { format!("{text}{gap}") }
        };
        texts().map(pad).collect()
    }
}

impl Table {
    /// With its title as a heading. A user's words stay words.
    pub fn markdown(&self) -> String {
        let escaped = |text: &String| {
            let escape = |letter| {
                "\\`*_[]<>|&~".contains(letter).then_some('\\').into_iter().chain([letter])
            };
            text.chars().flat_map(escape).collect::<String>()
        };
        let line = |cell: &dyn Fn(&Column) -> String| {
            format!("| {} |\n", self.columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let rule =
            |column: &Column| if column.figures.is_some() { "---:" } else { "---" }.to_owned();
        let rows = 0..self.columns.first().map_or(0, |column| column.cells.len());
        let body: String = rows.map(|row| line(&|column| escaped(&column.cells[row]))).collect();
        format!("### {}\n\n{}{}{body}", self.title, line(&|it| escaped(&it.heading)), line(&rule))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.title)?;
        let columns: Vec<Vec<String>> = self.columns.iter().map(Column::lines).collect();
        (0..columns.first().map_or(0, Vec::len)).try_for_each(|line| {
            let cells: Vec<&str> = columns.iter().map(|column| column[line].as_str()).collect();
            writeln!(formatter, "{}", cells.join("  ").trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_a_name_stays_on_its_line() {
        let rows = [("café", Some(12.5)), ("a\nb", None)];
        let table = Columns::of(&rows).words("shot", |row| row.0).figure("ms", 2, |row| row.1);
        let lines = ["Times", "shot     ms", "café  12.50", "a\\nb      -", ""];
        assert_eq!(table.titled("Times").to_string(), lines.join("\n"));
    }

    #[test]
    fn markup_in_a_name_stays_text_in_markdown() {
        let table = Columns::of(&["a|<b>*"]).words("shot", |row| row).figure("ms", 1, |_| 2.0);
        let lines =
            ["### Times", "", "| shot | ms |", "| --- | ---: |", r"| a\|\<b\>\* | 2.0 |", ""];
        assert_eq!(table.titled("Times").markdown(), lines.join("\n"));
    }
}
