//! Certificates that are honest, forged and damaged. None of them comes from the solver.

mod command;
mod container;
mod forged_proofs;
mod forged_steps;
mod honest;
mod mutation;
mod named_options;
mod proof;
