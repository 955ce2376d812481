//! Questions about all the positions that play can reach.

mod limits;
mod listing;
mod reachable;
mod rule_test;
mod sample;
mod strategy_test;
pub mod trial;

pub use listing::{LayerCount, Listing};
pub use reachable::{Reachable, Reached};
pub use rule_test::{Counterexample, RuleReport, RuleTest, test_rule};
pub use strategy_test::{
    DependsOn, Flaw, LosingLine, Side, StrategyGoal, StrategyReport, StrategyTest, test_strategy,
};
