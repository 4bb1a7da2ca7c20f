//! A summary as Markdown.

use super::{Row, Summary};

/// Escapes text so that Markdown shows it literally, with as few backslashes as possible.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let number = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in text.char_indices() {
        let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => true,
            // This may open a tag or an autolink, unless it starts a chance such as <0.004%.
            '<' => !next.is_whitespace() && !text[at + 1..].starts_with("0."),
            '&' => next.is_ascii_alphanumeric() || next == '#',
            '#' | '>' | '+' | '-' => at == 0,
            '.' | ')' => at == number && at > 0 && next == ' ',
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

impl Summary {
    pub fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let row = |row: &Row| {
            let mut cells: Vec<String> =
                row.cells.iter().map(|cell| escape(&cell.with_margin())).collect();
            let mut head = row.head();
            // Markdown cells cannot span columns, so a figure shared by all columns goes in the row's heading.
            if cells.len() < self.figures.heads.len() {
                head = format!("{head}: {}", cells.concat());
                cells = vec![String::new(); self.figures.heads.len()];
            }
            line([vec![head], cells].concat())
        };
        let heads = self.figures.heads.iter().map(|column| escape(&column.text));
        let mut table = vec![
            line(["Figure".to_owned()].into_iter().chain(heads).collect()),
            format!("|---|{}", "--:|".repeat(self.figures.heads.len())),
        ];
        table.extend(self.figures.rows.iter().filter(|row| !row.is_empty()).map(row));
        let inputs = self
            .inputs
            .iter()
            .map(|input| format!("- {}: {}", escape(&input.label.text), escape(&input.text)));

        let mut blocks = vec![
            format!("**{}**", escape(&self.opening())),
            escape(&self.why.join(" ")),
            inputs.collect::<Vec<_>>().join("\n"),
        ];
        blocks.extend((!self.figures.rows.is_empty()).then(|| table.join("\n")));
        for table in &self.tables {
            let escaped = |row: &Vec<String>| line(row.iter().map(|cell| escape(cell)).collect());
            let mut lines: Vec<String> = table.grid().iter().map(escaped).collect();
            let alignment = |column: usize| {
                let mut cells = table.rows.iter().filter_map(|row| row.cells.get(column));
                if cells.any(|cell| cell.value.is_some()) { "--:|" } else { "---|" }
            };
            lines.insert(
                1,
                format!("|---|{}", String::from_iter((0..table.heads.len()).map(alignment))),
            );
            blocks.push(lines.join("\n"));
        }
        blocks.extend(self.notes.iter().chain(&self.source).map(|note| escape(note)));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn escapes_what_would_be_markup_and_nothing_else() {
        for (text, escaped) in [
            ("<img src=x onerror=…>", r"\<img src=x onerror=…>"),
            ("a|b *c* [d](e) &lt;", r"a\|b \*c\* \[d\](e) \&lt;"),
            ("# One", r"\# One"),
            ("1. One", r"1\. One"),
            ("Zoë & 勇者 #1", "Zoë & 勇者 #1"),
            ("=1+1 <0.004% 19.6%", "=1+1 <0.004% 19.6%"),
        ] {
            assert_eq!(escape(text), escaped);
        }
    }
}
