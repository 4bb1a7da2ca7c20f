use oddsmith::duel::Request;
use oddsmith_engine::summary::{InWords, Summary};
use oddsmith_forms::link::Embed;
use oddsmith_forms::snippets;

fn summary(a: &str, b: &str) -> Summary {
    let mut request = Request::default();
    (request.a.name, request.b.name) = (a.into(), b.into());
    request.run().expect("a valid duel").words().summary()
}

#[test]
fn markdown_keeps_names_as_text() {
    insta::assert_snapshot!(summary("a|b", "<img src=x onerror=…>").to_markdown());
}

#[test]
fn csv_has_every_digit_and_no_formula() {
    let text = summary("=1+1", "Zoë, \"勇者\";=2").to_csv();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    assert!(text.starts_with("\u{feff}side,figure,method,value,low_95,high_95\r\n"));
    assert_eq!(rows[0][..3], ["'=1+1", "Wins", "exact"]);
    assert!((rows[0][3].parse::<f64>().unwrap() - 0.19601661952).abs() < 1e-12);
    assert_eq!(rows[1][0], "Zoë, \"勇者\"; =2");
    for input in [
        ["'=1+1", "HP", "input", "120"],
        ["", "Seed", "input", "0"],
        ["", "Simulations", "input", "100000"],
    ] {
        assert!(rows.iter().any(|row| row[..4] == input), "{input:?}");
    }
}

#[test]
fn snippets_keep_names_and_addresses_inside_their_quotes() {
    let summary = summary("\"><script>", "a](b)");
    let (picture, link) = ("my \"pic\" (1).png", "https://example.org/#a&b");
    insta::assert_snapshot!(
        [
            snippets::frame_snippet(&summary, link, Embed { editable: true, dark: None }),
            snippets::picture_html(&summary, picture, link),
            snippets::picture_markdown(&summary, picture, link),
            summary.file_stem(),
        ]
        .join("\n\n")
    );
}
