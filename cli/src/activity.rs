//! Where a search is and whether it moves, for the progress line and for `status`.

use std::fmt;
use std::time::{Duration, Instant};

use perebor_engine::Level;
use perebor_engine::session::LineNames;
use perebor_solver::{Control, Position};
use serde::{Deserialize, Serialize};

use crate::units;

/// A level is shown once the search has been in it this long. Deeper ones only flicker.
const SETTLED: Duration = Duration::from_secs(1);
/// Moves are named for at most about this long at a time, and for a hundredth of all time.
const NAMING_TIME: Duration = Duration::from_millis(100);
const PAUSES_PER_NAMING: u32 = 100;
/// Of a longer line, the text has this many levels at each end.
const LEVELS_AT_EACH_END: usize = 4;

/// Run records hold this as JSON, so a field that is added needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Activity {
    /// The move whose result is being solved, if that is not the position itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    after: Option<String>,
    /// From the root down.
    line: Vec<LevelActivity>,
    /// The deepest level of the line at which a move has been finished. The root is 1.
    advancing_level: Option<usize>,
    /// Since then, or else since the search began.
    seconds_since_advance: f64,
    pub(crate) nodes_per_second: u64,
    table_percent_full: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct LevelActivity {
    /// The one being searched.
    #[serde(rename = "move")]
    name: Option<String>,
    done: u64,
    total: Option<u64>,
}

impl Activity {
    /// As in `3/25 c3 > 7/24 d1`.
    pub(crate) fn line(&self) -> String {
        let mut levels: Vec<String> = self.line.iter().map(ToString::to_string).collect();
        if levels.len() > 2 * LEVELS_AT_EACH_END + 1 {
            let middle = LEVELS_AT_EACH_END..levels.len() - LEVELS_AT_EACH_END;
            levels.splice(middle.clone(), [format!("({} more)", middle.len())]);
        }
        let after = self.after.iter().map(|name| format!("after {name}: "));
        after.chain([levels.join(" > ")]).collect()
    }

    /// Whether the search moves, and how full its table is.
    pub(crate) fn state(&self) -> String {
        let since = Duration::try_from_secs_f64(self.seconds_since_advance).unwrap_or_default();
        let advance = match (self.advancing_level, units::duration(since)) {
            (Some(level), since) => format!("level {level} advanced {since} ago"),
            (None, since) => format!("no level has advanced for {since}"),
        };
        format!("{advance}; table {}% full", self.table_percent_full)
    }
}

impl fmt::Display for LevelActivity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let total = self.total.map_or("?".to_owned(), |total| total.to_string());
        write!(out, "{}/{total}", self.done)?;
        self.name.iter().try_for_each(|name| write!(out, " {name}"))
    }
}

/// Follows the searches of one job.
pub(crate) struct Watcher {
    names: LineNames,
    next_naming: Instant,
    /// The rate is taken since the earlier of these two counts of nodes.
    counts: [(Instant, u64); 2],
}

impl Watcher {
    pub(crate) fn new(position: &Position) -> Self {
        let now = Instant::now();
        Self { names: position.line_names(), next_naming: now, counts: [(now, 0); 2] }
    }

    /// `None` unless a search is under way, or was when the run stopped.
    pub(crate) fn look(&mut self, control: &Control) -> Option<Activity> {
        let (line, now, nodes) = (control.line(), Instant::now(), control.nodes());
        if now - self.counts[1].0 >= SETTLED {
            self.counts = [self.counts[1], (now, nodes)];
        }
        let root = line.levels.first()?;
        let is_settled = |level: &&Level| now - level.begun >= SETTLED;
        let shown = line.levels.iter().take_while(is_settled).count().max(1);
        // The level after the last gives that one's move its name.
        let levels = &line.levels[..line.levels.len().min(shown + 1)];
        let may_name = now >= self.next_naming || control.is_stopped();
        let (after, named) =
            self.names.name(levels, if may_name { NAMING_TIME } else { Duration::ZERO });
        if may_name {
            self.next_naming = now + PAUSES_PER_NAMING * now.elapsed();
        }
        let levels = &levels[..shown];
        let advancing = levels.iter().rposition(|level| level.advanced.is_some());
        let advanced = advancing.and_then(|index| levels[index].advanced).unwrap_or(root.begun);
        let (counted, earlier_nodes) = self.counts[0];
        let levels = levels.iter().zip(named).map(|(level, named)| LevelActivity {
            name: named.name,
            done: level.step.moves.done,
            total: named.total,
        });
        Some(Activity {
            after,
            line: levels.collect(),
            advancing_level: advancing.map(|index| index + 1),
            seconds_since_advance: (now - advanced).as_millis() as f64 / 1000.0,
            nodes_per_second: ((nodes - earlier_nodes) as f64 / (now - counted).as_secs_f64())
                as u64,
            table_percent_full: (100.0 * line.table_fill) as u8,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_shows_both_its_ends() {
        let level = |done| LevelActivity {
            name: (done < 11).then(|| format!("m{done}")),
            done,
            total: (done > 0).then_some(20),
        };
        let activity = Activity {
            after: Some("a1".to_owned()),
            line: (0..12).map(level).collect(),
            advancing_level: Some(12),
            seconds_since_advance: 90.0,
            nodes_per_second: 5,
            table_percent_full: 7,
        };
        assert_eq!(
            activity.line(),
            "after a1: 0/? m0 > 1/20 m1 > 2/20 m2 > 3/20 m3 > (4 more) > 8/20 m8 > 9/20 m9 > \
             10/20 m10 > 11/20"
        );
        assert_eq!(activity.state(), "level 12 advanced 1 min 30 s ago; table 7% full");
    }
}
