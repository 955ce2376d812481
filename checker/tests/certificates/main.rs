//! Certificates that are honest, forged and damaged. Only `real_proofs` has any from the solver.

mod allowance;
#[path = "../cases/folder.rs"]
mod cases;
mod claim_text;
mod command;
mod container;
mod folder;
mod forged_proofs;
mod forged_steps;
mod honest;
mod mutation;
mod named_options;
mod proof;
mod real_proofs;
mod set_games;
