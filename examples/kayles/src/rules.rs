//! The checker's rules for Kayles. They share nothing with the solver's.

use std::ops::ControlFlow;

use perebor_check::bytes::Reader;
use perebor_check::{Fault, Options, Parts, Rules, Scoring, Setup, Start};

#[derive(PartialEq)]
pub struct KaylesRules;

impl Rules for KaylesRules {
    /// The lengths of the unbroken runs of pins.
    type Position = Vec<u8>;

    fn start(setup: &Setup) -> Result<(Self, Vec<u8>), Fault> {
        let run =
            |pins: &str| pins.len().try_into().ok().filter(|_| pins.bytes().all(|pin| pin == b'.'));
        let runs = match &setup.start {
            Start::Size(pins) => pins.parse().ok().map(|pins| vec![pins]),
            Start::Position(row) => row.split('#').map(run).collect(),
        };
        let is_kayles = setup.game == "kayles" && setup.options == Options::default();
        let runs = runs.filter(|runs| is_kayles && runs.len() <= 64);
        Ok((Self, runs.ok_or(Fault::Setup("not a row of Kayles".into()))?))
    }
    fn scoring(&self) -> Scoring {
        Scoring::Grundy
    }
    fn write(&self, runs: &Vec<u8>, out: &mut Vec<u8>) {
        out.extend(runs.iter().filter(|&&run| run > 0).chain(&[0]));
    }
    fn read(&self, input: &mut Reader) -> Result<Vec<u8>, Fault> {
        let count =
            input.rest().iter().take(65).position(|&run| run == 0).ok_or(Fault::Truncated)?;
        Ok(input.take(count + 1)?.to_vec())
    }
    fn moves(
        &self,
        runs: &Vec<u8>,
        visit: &mut impl FnMut(Vec<u8>, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (index, &run) in runs.iter().enumerate() {
            for rest in [1, 2].into_iter().filter_map(|hit| run.checked_sub(hit)) {
                for left in 0..=rest {
                    visit([&runs[..index], &[left, rest - left], &runs[index + 1..]].concat(), 0)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
    /// A lemma: no move touches two runs, so they form a sum.
    fn parts(&self, runs: &Vec<u8>) -> Parts<Vec<u8>> {
        Parts {
            parts: runs.iter().filter(|&&run| run > 0).map(|&run| vec![run]).collect(),
            heap: 0,
        }
    }
}
