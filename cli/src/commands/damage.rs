//! What `status` says of damage.

use std::path::Path;

use perebor_solver::Phase;
use perebor_store::Store;
use serde::Serialize;

use super::upkeep;
use crate::context::Context;
use crate::failure::Failure;

/// Reading more than this would make `status` slow.
const MOST_BYTES_READ_UNASKED: u64 = 512 << 20;

#[derive(Serialize)]
pub(super) struct Findings {
    /// Whether every block was read.
    checked: bool,
    damage: Vec<Fault>,
}

#[derive(Serialize)]
struct Fault {
    store: String,
    fault: String,
}

impl Findings {
    /// Of stores that are large or in use, it gives only what their writers have met, unless asked.
    pub(super) fn of(context: &Context, stores: &[Store], is_asked: bool) -> Result<Self, Failure> {
        let bytes = stores.iter().map(Store::bytes_on_disk).sum::<Result<u64, _>>()?;
        let is_idle = stores.iter().all(|store| store.writer().is_none());
        let mut findings = Self {
            checked: is_asked || is_idle && bytes <= MOST_BYTES_READ_UNASKED,
            damage: Vec::new(),
        };
        upkeep::monitored(context, "status", |control| {
            control.begin(Phase::Checking);
            for (index, store) in (0..).zip(stores) {
                control.report(0, index, stores.len() as u64);
                let found = if findings.checked { store.find_damage(control)? } else { None };
                findings.checked &= found.is_some();
                let faults = found.unwrap_or_else(|| Vec::from_iter(store.noted_damage()));
                let store = store.path().display().to_string();
                findings
                    .damage
                    .extend(faults.into_iter().map(|fault| Fault { store: store.clone(), fault }));
            }
            Ok::<_, Failure>(())
        })??;
        if is_asked && !findings.checked && findings.damage.is_empty() {
            return Err(Failure::Stopped("the store was not checked to its end".to_owned()));
        }
        Ok(findings)
    }

    /// Lines to follow others.
    pub(super) fn in_words(&self) -> String {
        if self.damage.is_empty() && !self.checked {
            return "\nthe blocks were not read; `perebor status --check` looks for damage"
                .to_owned();
        }
        self.damage.iter().map(|it| format!("\ndamaged: in {}, {}", it.store, it.fault)).collect()
    }

    pub(super) fn verdict(&self, path: &Path) -> Result<(), Failure> {
        if self.damage.is_empty() {
            return Ok(());
        }
        Err(Failure::run(format!(
            "the store is damaged. `perebor repair --store {}` keeps all that is sound",
            path.display()
        )))
    }
}
