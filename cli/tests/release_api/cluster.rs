//! The public items of `perebor_cluster`.

use crate::prelude::*;

fn cluster_join(launch: perebor_cluster::Launch) -> Result<perebor_cluster::Cluster, perebor_cluster::JoinError> { perebor_cluster::Cluster::join(launch) }
fn cluster_neighbours(this: &perebor_cluster::Cluster) -> perebor_cluster::Neighbours { perebor_cluster::Cluster::neighbours(this) }
fn cluster_traffic(this: &perebor_cluster::Cluster) -> perebor_cluster::Traffic { perebor_cluster::Cluster::traffic(this) }
fn cluster_leave(this: &perebor_cluster::Cluster) { perebor_cluster::Cluster::leave(this) }
fn cluster_abort(this: &perebor_cluster::Cluster, code: u8) -> ! { perebor_cluster::Cluster::abort(this, code) }
implements!(perebor_cluster::Cluster: Send, Sync, solver::peers::Peers);
fn variants_of_join_error(this: perebor_cluster::JoinError) { use perebor_cluster::JoinError::*; match this { NotBuiltIn(_) | WrongLauncher { launcher: _, library: _ } | Failed(_) => {} _ => {} } }
implements!(perebor_cluster::JoinError: Send, Sync, Debug, Clone, Eq, std::error::Error, Display);
fn fields_of_neighbours(on_node: usize, on_cores: usize) -> perebor_cluster::Neighbours { perebor_cluster::Neighbours { on_node, on_cores } }
const _: perebor_cluster::Neighbours = perebor_cluster::Neighbours::NONE;
implements!(perebor_cluster::Neighbours: Send, Sync, Debug, Copy, Eq);
fn fields_of_traffic(messages: u64, bytes: u64) -> perebor_cluster::Traffic { perebor_cluster::Traffic { messages, bytes } }
implements!(perebor_cluster::Traffic: Send, Sync, Debug, Copy, Default, Eq);
fn fields_of_launch(launcher: perebor_cluster::Launcher, rank: usize, size: Option<usize>) -> perebor_cluster::Launch { perebor_cluster::Launch { launcher, rank, size } }
fn launch_detect() -> Option<perebor_cluster::Launch> { perebor_cluster::Launch::detect() }
implements!(perebor_cluster::Launch: Send, Sync, Debug, Copy, Eq);
fn variants_of_launcher(this: perebor_cluster::Launcher) { use perebor_cluster::Launcher::*; match this { OpenMpi | Hydra | Slurm | BareSlurm | Pmix => {} } }
implements!(perebor_cluster::Launcher: Send, Sync, Debug, Copy, Eq, Display);
