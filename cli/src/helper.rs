//! The life of every rank but 0.

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_cluster::Traffic;
use perebor_engine::peers::LEADER;
use perebor_engine::storage::KeySpaces;
use perebor_solver::{Control, Solver, machine};

use crate::cluster::messages::{INSTRUCTIONS, Instruction, MEMBERS, Opening, STOPS, USAGES, Usage};
use crate::cluster::{Ranks, membership};
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::monitor::{Monitor, Tick};

/// How often a helper tells rank 0 its counts. It grows with the ranks, which bounds the messages.
const LEAST_REPORT_GAP: Duration = Duration::from_millis(100);
const REPORT_GAP_PER_RANK: Duration = Duration::from_millis(2);

/// Helps with one job after another, and gives the exit code that rank 0 ends with.
pub(crate) fn serve(context: &Context) -> Result<u8, Failure> {
    loop {
        match INSTRUCTIONS.wait(&*context.ranks.peers, Some(LEADER))?.1 {
            Instruction::Open(opening) => help(context, &opening)?,
            Instruction::Exit(code) => return Ok(code),
        }
    }
}

fn help(context: &Context, opening: &Opening) -> Result<(), Failure> {
    let (peers, control) = (&context.ranks.peers, Arc::default());
    let deadline = Deadline::after(opening.time_left);
    let reporter = Reporter::new(context, &control);
    let (position, engine) = opening.read(context.games)?;
    let mut settings = context.settings(engine, &control)?;
    settings = settings.will_certify(opening.will_certify).peers(Arc::clone(peers));
    let mut members = Vec::new();
    if opening.has_store {
        let stores = context.stores()?;
        members = membership::register(&*stores.storage(&opening.key_space)?, &**peers)?;
        settings = settings.store(stores.clone());
    }
    // A stop for the last job may have come after its end.
    STOPS.arrived(&**peers).for_each(drop);
    MEMBERS.send(&**peers, LEADER, &members);

    let monitor = Monitor::start(context, "", &control, deadline, reporter);
    let mut solver = Solver::new(settings);
    let ending = solver.help(&position).unwrap_or_else(|error| context.ranks.abort(&error.into()));
    let dropped_keys = solver.dropped_keys();
    let closed = solver.close_as(ending).map_err(|error| error.to_string());
    let usage = Usage { dropped_keys, closed: Some(closed), ..monitor.stop().usage() };
    USAGES.send(&**peers, LEADER, &usage);
    Ok(())
}

/// Tells rank 0 what this rank has done, and hears of a stop.
struct Reporter {
    ranks: Ranks,
    signals: Signals,
    control: Arc<Control>,
    cpu_before: Duration,
    traffic_before: Traffic,
    last_report: Instant,
}

impl Reporter {
    fn new(context: &Context, control: &Arc<Control>) -> Self {
        Self {
            ranks: context.ranks.clone(),
            signals: context.signals.clone(),
            control: Arc::clone(control),
            cpu_before: machine::cpu_time(),
            traffic_before: context.ranks.traffic(),
            last_report: Instant::now(),
        }
    }

    fn usage(&self) -> Usage {
        let traffic = self.ranks.traffic();
        Usage {
            nodes: self.control.nodes(),
            cpu_time: machine::cpu_time().saturating_sub(self.cpu_before),
            messages: traffic.messages - self.traffic_before.messages,
            message_bytes: traffic.bytes - self.traffic_before.bytes,
            is_stopped: self.control.is_stopped(),
            is_signalled: self.signals.arrived(),
            ..Usage::default()
        }
    }
}

impl Tick for Reporter {
    fn tick(&mut self) {
        let peers = &*self.ranks.peers;
        if STOPS.arrived(peers).next().is_some() {
            self.control.stop();
        }
        let gap = LEAST_REPORT_GAP.max(REPORT_GAP_PER_RANK * peers.size() as u32);
        if self.control.is_stopped() || self.last_report.elapsed() >= gap {
            self.last_report = Instant::now();
            USAGES.send(peers, LEADER, &self.usage());
        }
    }
}
