//! A table reads the same however it was saved, or is refused with the line and the cause.

use perebor_check::table::{BadNumber, TableError, line, read};

const HEADER: &str = "size,options,winner,status,value,cpu_seconds,certificate";

fn with_rows(rows: &str) -> Vec<u8> {
    format!("{HEADER}\n{rows}").into_bytes()
}

#[test]
fn a_table_saved_again_has_the_same_cells() {
    let clean = with_rows("3,\"--option take=1,3\",first,computed,-2,0.5,\n");
    let clean = read(&clean).unwrap();
    let cells = ["3", "--option take=1,3", "first", "computed", "-2", "0.5", ""];
    assert_eq!(clean.records, [cells.to_vec()]);
    let (semicolons, tabs) = (HEADER.replace(',', ";"), HEADER.replace(',', "\t"));
    let quoted = format!("\"{}\"", HEADER.replace(',', "\",\""));
    let loose = HEADER.to_uppercase().replace(',', " , ");
    for (text, row_line) in [
        (format!("\u{feff}{semicolons}\r\n3;'--option take=1,3;first;computed;-2,0;0,5;\r\n"), 2),
        (
            format!(
                "sep=;\r\n{semicolons}\r\n;;\r\n\r\n3;--option take=1,3;first;computed;-2;0,5;"
            ),
            5,
        ),
        (format!("\n{tabs}\r3.0\t--option take=1,3\tfirst\tcomputed\t-2.0\t0.5\t\r"), 3),
        (format!("{quoted}\n\"3\",\"--option take=1,3\",first,computed,'-2,\"0,5\",\"\"\n,,\n"), 2),
        (format!("{loose}\n3 ,\"--option take=1,3\", first ,computed,-2,0.5, \n"), 2),
    ] {
        let sheet = read(text.as_bytes()).unwrap();
        assert_eq!(sheet, clean, "{text:?}");
        assert_eq!(line(&sheet.records[0]), row_line, "{text:?}");
    }
}

#[test]
fn other_columns_are_kept_as_they_are() {
    let text = format!(",{HEADER},My notes\n0,4x5,,,open,,,,\"3.0\nor so\"\n1,inf,,,open,,,,\n");
    let sheet = read(text.as_bytes()).unwrap();
    assert_eq!((&sheet.header[0], &sheet.header[8]), ("", "My notes"));
    assert_eq!((&sheet.records[0][1], &sheet.records[0][8]), ("4x5", "3.0\nor so"));
    assert_eq!((&sheet.records[1][1], line(&sheet.records[1])), ("inf", 4));
}

#[test]
fn a_refusal_names_the_line_the_column_and_the_cause() {
    let number = |column, cell: &str, cause| TableError::Number {
        line: 2,
        column,
        cell: cell.to_owned(),
        cause,
    };
    let doubled = format!("{HEADER},Winner").into_bytes();
    for (bytes, error) in [
        (Vec::new(), TableError::NoColumn { line: 1, column: "size" }),
        (b"size;options;status".into(), TableError::NoColumn { line: 1, column: "winner" }),
        (doubled, TableError::DoubledColumn { line: 1, column: "winner" }),
        (with_rows("\n3,,first\n"), TableError::Ragged { line: 3, cells: 3, columns: 7 }),
        (with_rows("3,,,open,,,\"\n4,,,open,,,\n"), TableError::OpenQuote { line: 2 }),
        ([with_rows(""), vec![0xe9]].concat(), TableError::NotUtf8 { line: 2 }),
        (with_rows("3,,,open,1.2E+07,,"), number("value", "1.2E+07", BadNumber::LostDigits)),
        (with_rows("1E+07,,,open,,,"), number("size", "1E+07", BadNumber::LostDigits)),
        (with_rows("3,,,open,1.000,,"), number("value", "1.000", BadNumber::Ambiguous)),
        (with_rows("3,,,open,2.5,,"), number("value", "2.5", BadNumber::NotWhole)),
        (with_rows("3,,,open,,NaN,"), number("cpu_seconds", "NaN", BadNumber::NotANumber)),
    ] {
        assert_eq!(read(&bytes), Err(error));
    }
}
