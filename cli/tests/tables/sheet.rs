//! A CSV table as a script or a spreadsheet sees it.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, Ran};

/// Runs a sweep into the folder `out`.
pub fn sweep(folder: &Folder, what: &str) -> Ran {
    folder.run(&format!("table {what} --out out --threads 1 --memory 128M"))
}

pub fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path("out").join(name)).unwrap()
}

/// Leaves the CSV files and the certificates.
pub fn remove_exports(folder: &Folder) {
    for part in ["out", "out/b-files"] {
        for file in fs::read_dir(folder.path(part)).into_iter().flatten() {
            let path = file.unwrap().path();
            if path.is_file() && path.extension().is_some_and(|kind| kind != "csv") {
                fs::remove_file(path).unwrap();
            }
        }
    }
}

#[derive(Clone)]
pub struct Sheet {
    path: PathBuf,
    /// The heading comes first.
    pub lines: Vec<Vec<String>>,
}

impl Sheet {
    pub fn of(folder: &Folder, game: &str) -> Self {
        let path = folder.path(format!("out/{game}.csv"));
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(&path).unwrap();
        let lines = reader.deserialize().map(Result::unwrap).collect();
        Self { path, lines }
    }

    pub fn column(&self, name: &str) -> Vec<&str> {
        self.lines[1..].iter().map(|line| &*line[self.index(name)]).collect()
    }

    pub fn cell(&self, size: &str, name: &str) -> &str {
        &self.lines[self.line(size)][self.index(name)]
    }

    pub fn with(&self, size: &str, name: &str, content: &str) -> Self {
        let mut edited = self.clone();
        edited.lines[self.line(size)][self.index(name)] = content.to_owned();
        edited
    }

    /// As a spreadsheet might: with a byte order mark, CRLF and every cell in quotes.
    pub fn save(&self) {
        self.save_with(b',');
    }

    pub fn save_with(&self, separator: u8) {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(separator);
        builder.quote_style(csv::QuoteStyle::Always).terminator(csv::Terminator::CRLF);
        let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
        self.lines.iter().for_each(|line| writer.write_record(line).unwrap());
        fs::write(&self.path, writer.into_inner().unwrap()).unwrap();
    }

    fn index(&self, name: &str) -> usize {
        self.lines[0].iter().position(|column| column == name).unwrap()
    }

    fn line(&self, size: &str) -> usize {
        self.lines.iter().position(|line| line[0] == size).unwrap()
    }
}
