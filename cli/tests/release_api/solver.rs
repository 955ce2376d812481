//! The public items of `perebor_solver`.

use crate::prelude::*;

use solver::Goal as _;
use solver::Options as _;
use solver::Outcome as _;
use solver::Scoring as _;
use solver::Setup as _;
use solver::Start as _;
use solver::Verdict as _;
use solver::Winner as _;
fn conformance_check<F: solver::Family>(setup: &check::Setup) { solver::conformance::check::<F>(setup) }
fn conformance_literal_values<B: solver::Board>(board: &B, scoring: check::Scoring) -> Vec<(B, solver::Value)> { solver::conformance::literal_values::<B>(board, scoring) }
fn variants_of_facts_ending(this: solver::facts::Ending) { use solver::facts::Ending::*; match this { Stopped | Done => {} } }
implements!(solver::facts::Ending: Send, Sync, Debug, Copy, Eq);
fn facts_journal_memory_needed(resources: &solver::Resources) -> u64 { solver::facts::Journal::memory_needed(resources) }
fn facts_journal_open(storage: std::sync::Arc<dyn solver::storage::Storage>, facts: &solver::facts::Facts, resources: &solver::Resources, control: std::sync::Arc<solver::Control>) -> Result<solver::facts::Journal, solver::storage::StorageError> { solver::facts::Journal::open(storage, facts, resources, control) }
fn facts_journal_close(this: solver::facts::Journal, ending: solver::facts::Ending) -> Result<(), solver::storage::StorageError> { solver::facts::Journal::close(this, ending) }
implements!(solver::facts::Journal: Send, Sync);
fn variants_of_facts_load_error(this: solver::facts::LoadError) { use solver::facts::LoadError::*; match this { Storage(_) | Contradiction { key: _ } => {} _ => {} } }
implements!(solver::facts::LoadError: Send, Sync, Debug, Clone, Eq, std::error::Error, Display, From<solver::storage::StorageError>, From<solver::facts::LoadError>);
fn facts_loader_new(storage: std::sync::Arc<dyn solver::storage::Storage>) -> Result<solver::facts::Loader, solver::storage::StorageError> { solver::facts::Loader::new(storage) }
fn facts_loader_has_more(this: &solver::facts::Loader, facts: &solver::facts::Facts) -> bool { solver::facts::Loader::has_more(this, facts) }
fn facts_loader_load(this: &mut solver::facts::Loader, facts: &solver::facts::Facts, bytes: u64, control: &solver::Control) -> Result<(), solver::facts::LoadError> { solver::facts::Loader::load(this, facts, bytes, control) }
implements!(solver::facts::Loader: Send, Sync);
fn facts_check_agreement(storages: &[&dyn solver::storage::Storage], memory: u64) -> Result<(), solver::facts::LoadError> { solver::facts::check_agreement(storages, memory) }
fn facts_copy_facts(source: &dyn solver::storage::Storage, target: &dyn solver::storage::Storage) -> Result<u64, solver::storage::StorageError> { solver::facts::copy_facts(source, target) }
implements!(solver::facts::NoMemory: Send, Sync, Debug, std::error::Error, Display, From<solver::facts::NoMemory>);
fn facts_facts_new(bytes: u64, key_words: usize) -> Result<solver::facts::Facts, solver::facts::NoMemory> { solver::facts::Facts::new(bytes, key_words) }
implements!(solver::facts::Facts: Send, Sync);
const _: solver::games::boxes::Boxes = solver::games::boxes::Boxes;
implements!(solver::games::boxes::Boxes: Send, Sync, Debug, solver::Family);
const _: solver::games::chocolate::Chocolate = solver::games::chocolate::Chocolate;
implements!(solver::games::chocolate::Chocolate: Send, Sync, Debug, solver::Family);
const _: solver::games::circle::Circle = solver::games::circle::Circle;
implements!(solver::games::circle::Circle: Send, Sync, Debug, Copy, solver::Family);
const _: solver::games::colouring::Colouring = solver::games::colouring::Colouring;
implements!(solver::games::colouring::Colouring: Send, Sync, Debug, Copy, solver::Family);
const _: solver::games::nim::Nim = solver::games::nim::Nim;
implements!(solver::games::nim::Nim: Send, Sync, Debug, solver::Family);
const _: solver::games::polylines::Polylines = solver::games::polylines::Polylines;
implements!(solver::games::polylines::Polylines: Send, Sync, Debug, Copy, solver::Family);
fn games_quad_infinite_certify(solution: &solver::games::quad::infinite::Solution, outcome: check::Outcome, path: &std::path::Path) -> Result<solver::proof::Written, solver::proof::ProofError> { solver::games::quad::infinite::certify(solution, outcome, path) }
implements!(solver::games::quad::infinite::Point: Send, Sync, Debug, Copy, Ord, std::ops::Add, std::ops::Sub, Display);
fn games_quad_infinite_is_infinite(setup: &check::Setup) -> Result<bool, solver::input::InputError> { solver::games::quad::infinite::is_infinite(setup) }
fn games_quad_infinite_setup() -> check::Setup { solver::games::quad::infinite::setup() }
fn fields_of_games_quad_infinite_line(moves: Vec<solver::games::quad::infinite::Point>, blocks: Vec<solver::games::quad::infinite::Point>, threats: Vec<solver::games::quad::infinite::Point>) -> solver::games::quad::infinite::Line { solver::games::quad::infinite::Line { moves, blocks, threats } }
implements!(solver::games::quad::infinite::Line: Send, Sync, Debug, Clone, Eq, Display);
fn fields_of_games_quad_infinite_solution(third: solver::games::quad::infinite::Point, general: solver::games::quad::infinite::Line, cases: Vec<(solver::games::quad::infinite::Point, solver::games::quad::infinite::Line)>, nodes: u64) -> solver::games::quad::infinite::Solution { solver::games::quad::infinite::Solution { third, general, cases, nodes } }
fn games_quad_infinite_solution_plies(this: &solver::games::quad::infinite::Solution) -> u16 { solver::games::quad::infinite::Solution::plies(this) }
fn games_quad_infinite_solution_witness(this: &solver::games::quad::infinite::Solution) -> Vec<u8> { solver::games::quad::infinite::Solution::witness(this) }
implements!(solver::games::quad::infinite::Solution: Send, Sync, Debug, Clone, Eq, Display);
fn games_quad_infinite_solve() -> Option<solver::games::quad::infinite::Solution> { solver::games::quad::infinite::solve() }
const _: solver::games::quad::Quad = solver::games::quad::Quad;
implements!(solver::games::quad::Quad: Send, Sync, Debug, Copy, solver::Family);
const _: solver::games::rectangles::Rectangles = solver::games::rectangles::Rectangles;
implements!(solver::games::rectangles::Rectangles: Send, Sync, Debug, solver::Family);
const _: solver::games::rectangles::Tactix = solver::games::rectangles::Tactix;
implements!(solver::games::rectangles::Tactix: Send, Sync, Debug, solver::Family);
const _: solver::games::rectangles::Cram = solver::games::rectangles::Cram;
implements!(solver::games::rectangles::Cram: Send, Sync, Debug, solver::Family);
const _: solver::games::snake::Snake = solver::games::snake::Snake;
implements!(solver::games::snake::Snake: Send, Sync, Debug, Copy, solver::Family);
const _: solver::games::squares::Squares = solver::games::squares::Squares;
implements!(solver::games::squares::Squares: Send, Sync, Debug, Copy, solver::Family);
fn input_grid_parse(text: &str, marks: &str, limit: solver::input::Size) -> Result<solver::input::Grid, solver::input::InputError> { solver::input::Grid::parse(text, marks, limit) }
fn input_grid_size(this: &solver::input::Grid) -> solver::input::Size { solver::input::Grid::size(this) }
fn input_grid_mark(this: &solver::input::Grid, row: usize, column: usize) -> char { solver::input::Grid::mark(this, row, column) }
fn input_grid_marks<'s>(this: &'s solver::input::Grid) -> impl Iterator<Item = char> { solver::input::Grid::marks(this) }
fn input_grid_error_at(this: &solver::input::Grid, row: usize, column: usize, reason: impl Into<String>) -> solver::input::InputError { solver::input::Grid::error_at(this, row, column, reason) }
fn input_grid_render(size: solver::input::Size, mark: impl Fn(usize, usize) -> char) -> String { solver::input::Grid::render(size, mark) }
implements!(solver::input::Grid: Send, Sync, Debug, Clone);
fn input_cell_name(size: solver::input::Size, row: usize, column: usize) -> String { solver::input::cell_name(size, row, column) }
fn input_parse_cell_name(size: solver::input::Size, name: &str) -> Option<(usize, usize)> { solver::input::parse_cell_name(size, name) }
fn fields_of_input_size(rows: usize, columns: usize) -> solver::input::Size { solver::input::Size { rows, columns } }
const fn input_size_new(rows: usize, columns: usize) -> solver::input::Size { solver::input::Size::new(rows, columns) }
const fn input_size_square(side: usize) -> solver::input::Size { solver::input::Size::square(side) }
fn input_size_parse(text: &str, limit: solver::input::Size) -> Result<solver::input::Size, solver::input::InputError> { solver::input::Size::parse(text, limit) }
fn input_size_within(this: solver::input::Size, limit: solver::input::Size) -> Result<solver::input::Size, solver::input::InputError> { solver::input::Size::within(this, limit) }
fn input_size_area(this: solver::input::Size) -> usize { solver::input::Size::area(this) }
implements!(solver::input::Size: Send, Sync, Debug, Copy, Ord, Hash, Display);
fn input_parse_number(text: &str, limit: usize) -> Result<usize, solver::input::InputError> { solver::input::parse_number(text, limit) }
fn input_parse_sum<T>(text: &str, term: impl FnMut(&str) -> Result<T, solver::input::InputError>) -> Result<Vec<T>, solver::input::InputError> { solver::input::parse_sum::<T>(text, term) }
fn fields_of_input_place(line: usize, column: usize) -> solver::input::Place { solver::input::Place { line, column } }
const _: solver::input::Place = solver::input::Place::START;
implements!(solver::input::Place: Send, Sync, Debug, Copy, Eq, Display);
fn input_decode(bytes: &[u8]) -> Result<String, solver::input::InputError> { solver::input::decode(bytes) }
fn input_visible_chars(text: &str) -> Vec<(char, solver::input::Place)> { solver::input::visible_chars(text) }
fn variants_of_input_input_error(this: solver::input::InputError) { use solver::input::InputError::*; match this { Size { text: _, expected: _ } | TooLarge { what: _, limit: _ } | At { place: _, reason: _ } | ForeignOption { game: _, flag: _ } | Invalid(_) => {} _ => {} } }
fn input_input_error_at(place: solver::input::Place, reason: impl Into<String>) -> solver::input::InputError { solver::input::InputError::at(place, reason) }
fn input_input_error_too_large(what: impl ToString, limit: impl ToString) -> solver::input::InputError { solver::input::InputError::too_large(what, limit) }
fn input_input_error_invalid(reason: impl Into<String>) -> solver::input::InputError { solver::input::InputError::invalid(reason) }
implements!(solver::input::InputError: Send, Sync, Debug, Clone, Eq, std::error::Error, Display);
fn key_key_writer_new<'a>(key: &'a mut Vec<u64>) -> solver::key::KeyWriter<'a> { <solver::key::KeyWriter<'a>>::new(key) }
fn key_key_writer_push<'a>(this: &mut solver::key::KeyWriter<'a>, value: u64, bits: u32) { <solver::key::KeyWriter<'a>>::push(this, value, bits) }
fn key_key_writer_finish<'a>(this: solver::key::KeyWriter<'a>) { <solver::key::KeyWriter<'a>>::finish(this) }
implements!(solver::key::KeyWriter<'static>: Send, Sync, Debug);
fn key_key_reader_new<'a>(key: &'a [u64]) -> solver::key::KeyReader<'a> { <solver::key::KeyReader<'a>>::new(key) }
fn key_key_reader_take<'a>(this: &mut solver::key::KeyReader<'a>, bits: u32) -> u64 { <solver::key::KeyReader<'a>>::take(this, bits) }
implements!(solver::key::KeyReader<'static>: Send, Sync, Debug);
fn key_hash(key: &[u64]) -> u64 { solver::key::hash(key) }
const _: fn(u8) -> solver::peers::Channel = solver::peers::Channel;
const _: solver::peers::Channel = solver::peers::Channel::COLLECTIVE;
implements!(solver::peers::Channel: Send, Sync, Debug, Copy, Eq, Hash);
fn fields_of_peers_message(from: usize, bytes: Vec<u8>) -> solver::peers::Message { solver::peers::Message { from, bytes } }
implements!(solver::peers::Message: Send, Sync, Debug, Clone, Eq);
fn variants_of_peers_peer_error(this: solver::peers::PeerError) { use solver::peers::PeerError::*; match this { Gone(_) | Malformed(_) => {} _ => {} } }
implements!(solver::peers::PeerError: Send, Sync, Debug, Clone, Eq, std::error::Error, Display, From<solver::peers::PeerError>, From<solver::peers::PeerError>, From<solver::peers::PeerError>);
fn peers_peers_rank<S: solver::peers::Peers>(this: &S) -> usize { <S as solver::peers::Peers>::rank(this) }
fn peers_peers_size<S: solver::peers::Peers>(this: &S) -> usize { <S as solver::peers::Peers>::size(this) }
fn peers_peers_send<S: solver::peers::Peers>(this: &S, to: usize, channel: solver::peers::Channel, bytes: Vec<u8>) { <S as solver::peers::Peers>::send(this, to, channel, bytes) }
fn peers_peers_receive<S: solver::peers::Peers>(this: &S, channel: solver::peers::Channel, from: Option<usize>, timeout: std::time::Duration) -> Result<Option<solver::peers::Message>, solver::peers::PeerError> { <S as solver::peers::Peers>::receive(this, channel, from, timeout) }
fn peers_exchange(peers: &dyn solver::peers::Peers, outgoing: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, solver::peers::PeerError> { solver::peers::exchange(peers, outgoing) }
fn peers_gather(peers: &dyn solver::peers::Peers, bytes: &[u8]) -> Result<Vec<Vec<u8>>, solver::peers::PeerError> { solver::peers::gather(peers, bytes) }
fn peers_mailbox_deliver(this: &solver::peers::Mailbox, channel: solver::peers::Channel, message: solver::peers::Message) { solver::peers::Mailbox::deliver(this, channel, message) }
fn peers_mailbox_mark_gone(this: &solver::peers::Mailbox, rank: usize) { solver::peers::Mailbox::mark_gone(this, rank) }
fn peers_mailbox_take(this: &solver::peers::Mailbox, channel: solver::peers::Channel, from: Option<usize>, timeout: std::time::Duration) -> Result<Option<solver::peers::Message>, solver::peers::PeerError> { solver::peers::Mailbox::take(this, channel, from, timeout) }
implements!(solver::peers::Mailbox: Send, Sync, Debug, Default);
implements!(solver::peers::Alone: Send, Sync, Debug, Default, solver::peers::Peers);
fn peers_in_process_run<T: Send>(size: usize, work: impl Fn(&solver::peers::InProcess) -> T + Sync) -> Vec<T> { solver::peers::InProcess::run::<T>(size, work) }
implements!(solver::peers::InProcess: Send, Sync, Debug, solver::peers::Peers);
fn proof_certify_import<S: solver::proof::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>) -> S::Position { <S as solver::proof::Certify>::import(this, rules, position) }
fn proof_certify_write_symmetry<S: solver::proof::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, out: &mut Vec<u8>) -> bool { <S as solver::proof::Certify>::write_symmetry(this, rules, position, out) }
fn proof_certify_write_move_to<S: solver::proof::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, child: &S::Position, out: &mut Vec<u8>) -> bool { <S as solver::proof::Certify>::write_move_to(this, rules, position, child, out) }
fn proof_certify_write_move<S: solver::proof::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, index: u64, child: &solver::proof::Proved<S>, out: &mut Vec<u8>) { <S as solver::proof::Certify>::write_move(this, rules, position, index, child, out) }
fn proof_certify_write_lemma<S: solver::proof::Certify>(this: &S, rules: &S::Rules, statement: &check::Statement<solver::proof::Proved<S>>, memory: &mut S::Memory, out: &mut Vec<u8>) -> bool { <S as solver::proof::Certify>::write_lemma(this, rules, statement, memory, out) }
fn proof_certify_worth_citing<S: solver::proof::Certify>(this: &S, statement: &check::Statement<solver::proof::Proved<S>>) -> bool { <S as solver::proof::Certify>::worth_citing(this, statement) }
fn proof_certify_may_finish<S: solver::proof::Certify>(this: &S, position: &solver::proof::Proved<S>, goal: check::Goal) -> bool { <S as solver::proof::Certify>::may_finish(this, position, goal) }
use solver::proof::Proved as _;
fn proof_check<G: solver::proof::Certify>(game: &G, solved: &[(G::Board, solver::Value)]) { solver::proof::check::<G>(game, solved) }
fn proof_prove<G: solver::proof::Certify>(search: &solver::search::Search<'_, G>, rules: &G::Rules, statements: &[check::Statement<solver::proof::Proved<G>>], draft: &solver::proof::Draft<dyn solver::proof::ChunkSink + '_>, resources: &solver::Resources) -> Result<(), solver::proof::ProofError> { solver::proof::prove::<G>(search, rules, statements, draft, resources) }
fn proof_chunk_sink_append<S: solver::proof::ChunkSink>(this: &mut S, chunk: check::format::PackedChunk) -> Result<(), solver::proof::ProofError> { <S as solver::proof::ChunkSink>::append(this, chunk) }
fn proof_chunk_sink_sync<S: solver::proof::ChunkSink>(this: &mut S) -> Result<(), solver::proof::ProofError> { <S as solver::proof::ChunkSink>::sync(this) }
fn proof_draft_new<S: solver::proof::ChunkSink>(sink: S, memory: u64) -> solver::proof::Draft<S> { <solver::proof::Draft<S>>::new(sink, memory) }
fn proof_draft_with_sink<S: solver::proof::ChunkSink, T>(this: &solver::proof::Draft<S>, work: impl FnOnce(&mut S) -> T) -> T { <solver::proof::Draft<S>>::with_sink::<T>(this, work) }
fn proof_draft_append<S: solver::proof::ChunkSink + ?Sized, R: check::Rules>(this: &solver::proof::Draft<S>, rules: &R, chunk: check::format::PackedChunk) -> Result<(), solver::proof::ProofError> { <solver::proof::Draft<S>>::append::<R>(this, rules, chunk) }
fn proof_draft_checkpoint<S: solver::proof::ChunkSink + ?Sized>(this: &solver::proof::Draft<S>) -> Result<(), solver::proof::ProofError> { <solver::proof::Draft<S>>::checkpoint(this) }
fn proof_draft_resume<R: check::Rules>(rules: &R, claims: &[check::Claim], path: &std::path::Path, memory: u64, control: &solver::Control) -> Result<solver::proof::Draft<solver::proof::PartialFile>, solver::proof::ProofError> { <solver::proof::Draft<solver::proof::PartialFile>>::resume::<R>(rules, claims, path, memory, control) }
fn proof_draft_finish(this: solver::proof::Draft<solver::proof::PartialFile>) -> Result<solver::proof::Written, solver::proof::ProofError> { <solver::proof::Draft<solver::proof::PartialFile>>::finish(this) }
use solver::proof::Draft as _;
fn variants_of_proof_proof_error(this: solver::proof::ProofError) { use solver::proof::ProofError::*; match this { Stopped | File { path: _, source: _ } | InUse(_) | Chunk(_) | Thread(_) | Claim(_) | Claims | Refused(_) | Disagreement { position: _, goal: _, verdict: _ } | TooLarge(_) => {} _ => {} } }
implements!(solver::proof::ProofError: Send, Sync, Debug, std::error::Error, Display, From<check::Fault>, From<solver::search::Halt>, From<solver::proof::ProofError>, From<solver::proof::ProofError>);
fn proof_partial_file_path_for(path: &std::path::Path) -> std::path::PathBuf { solver::proof::PartialFile::path_for(path) }
implements!(solver::proof::PartialFile: Send, Sync, solver::proof::ChunkSink);
fn fields_of_proof_written(bytes: u64, chunks: u64, kept_chunks: u64) -> solver::proof::Written { solver::proof::Written { bytes, chunks, kept_chunks } }
implements!(solver::proof::Written: Send, Sync, Debug, Copy, Eq);
fn proof_certify<G: solver::proof::Certify>(search: &solver::search::Search<'_, G>, claims: &[check::Claim], path: &std::path::Path, resources: &solver::Resources) -> Result<solver::proof::Written, solver::proof::ProofError> { solver::proof::certify::<G>(search, claims, path, resources) }
fn fields_of_proof_obligations<R: check::Rules>(rules: R, statements: Vec<check::Statement<R::Position>>) -> solver::proof::Obligations<R> { solver::proof::Obligations { rules, statements } }
fn proof_obligations_of<R: check::Rules>(claims: &[check::Claim]) -> Result<solver::proof::Obligations<R>, solver::proof::ProofError> { <solver::proof::Obligations<R>>::of(claims) }
use solver::proof::Obligations as _;
implements!(solver::puzzle::Shareable<'static>: Copy);
fn puzzle_any_board_new(board: impl solver::Board) -> solver::puzzle::AnyBoard { solver::puzzle::AnyBoard::new(board) }
fn puzzle_any_board_downcast<'s, B: solver::Board>(this: &'s solver::puzzle::AnyBoard) -> Option<&'s B> { solver::puzzle::AnyBoard::downcast::<B>(this) }
implements!(solver::puzzle::AnyBoard: Send, Sync, Clone, solver::Board, Eq, Hash, Debug);
fn fields_of_puzzle_entry(this: solver::puzzle::Entry) -> solver::About { this.about }
const fn puzzle_entry_new<F: solver::Family, R: check::Rules>() -> solver::puzzle::Entry { solver::puzzle::Entry::new::<F, R>() }
const fn puzzle_entry_built_in<F: solver::Family>() -> solver::puzzle::Entry { solver::puzzle::Entry::built_in::<F>() }
const fn puzzle_entry_opened_by(this: solver::puzzle::Entry, open: fn(&check::Setup) -> Result<Box<dyn solver::puzzle::Puzzle>, solver::input::InputError>) -> solver::puzzle::Entry { solver::puzzle::Entry::opened_by(this, open) }
fn puzzle_entry_open(this: &solver::puzzle::Entry, setup: &check::Setup) -> Result<Box<dyn solver::puzzle::Puzzle>, solver::input::InputError> { solver::puzzle::Entry::open(this, setup) }
fn puzzle_entry_verify(this: &solver::puzzle::Entry, certificate: check::Certificate<'_>, limits: &check::Limits, progress: check::Progress<'_>) -> Result<check::Verified, check::Error> { solver::puzzle::Entry::verify(this, certificate, limits, progress) }
implements!(solver::puzzle::Entry: Send, Sync, Copy);
fn fields_of_puzzle_choice(step: solver::Move<solver::puzzle::AnyBoard>, after: Option<check::Outcome>) -> solver::puzzle::Choice { solver::puzzle::Choice { step, after } }
implements!(solver::puzzle::Choice: Send, Sync, Debug, Clone);
fn fields_of_puzzle_plan<'a>(engine: solver::Engine, resources: solver::Resources, storage: Option<&'a std::sync::Arc<dyn solver::storage::Storage>>, peers: &'a dyn solver::peers::Peers, control: std::sync::Arc<solver::Control>, will_certify: bool) -> solver::puzzle::Plan<'a> { solver::puzzle::Plan { engine, resources, storage, peers, control, will_certify } }
implements!(solver::puzzle::Plan<'static>: Send, Sync);
fn puzzle_session_help(this: &mut solver::puzzle::Session<'_>) -> Result<solver::facts::Ending, solver::puzzle::SolveError> { <solver::puzzle::Session<'_>>::help(this) }
fn puzzle_session_open<'a>(puzzle: &'a dyn solver::puzzle::Puzzle, plan: solver::puzzle::Plan<'a>) -> Result<solver::puzzle::Session<'a>, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::open(puzzle, plan) }
fn puzzle_session_open_among<'a>(puzzle: &'a dyn solver::puzzle::Puzzle, plan: solver::puzzle::Plan<'a>, library: Option<&'a std::sync::Arc<dyn solver::storage::Storage>>) -> Result<solver::puzzle::Session<'a>, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::open_among(puzzle, plan, library) }
fn puzzle_session_puzzle<'a>(this: &solver::puzzle::Session<'a>) -> &'a dyn solver::puzzle::Puzzle { <solver::puzzle::Session<'a>>::puzzle(this) }
fn puzzle_session_sharing<'s, 'a>(this: &'s solver::puzzle::Session<'a>) -> &'s solver::puzzle::Sharing { <solver::puzzle::Session<'a>>::sharing(this) }
fn puzzle_session_solve<'a>(this: &mut solver::puzzle::Session<'a>, board: &solver::puzzle::AnyBoard, exact: bool) -> Result<solver::puzzle::Solution, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::solve(this, board, exact) }
fn puzzle_session_best_move<'a>(this: &mut solver::puzzle::Session<'a>, board: &solver::puzzle::AnyBoard, outcome: check::Outcome) -> Result<Option<solver::puzzle::Choice>, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::best_move(this, board, outcome) }
fn puzzle_session_certify<'a>(this: &mut solver::puzzle::Session<'a>, claims: &[check::Claim], path: &std::path::Path) -> Result<solver::proof::Written, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::certify(this, claims, path) }
fn puzzle_session_study<'a>(this: &solver::puzzle::Session<'a>, certificate: check::Certificate<'_>, limits: &check::Limits) -> Result<(), check::Error> { <solver::puzzle::Session<'a>>::study(this, certificate, limits) }
fn puzzle_session_close<'a>(this: solver::puzzle::Session<'a>, ending: solver::facts::Ending) -> Result<(), solver::storage::StorageError> { <solver::puzzle::Session<'a>>::close(this, ending) }
fn puzzle_session_ask<'a, T>(this: &mut solver::puzzle::Session<'a>, ask: impl FnMut(&mut dyn solver::puzzle::Oracle, Option<u64>) -> Result<T, solver::search::Halt>) -> Result<T, solver::puzzle::SolveError> { <solver::puzzle::Session<'a>>::ask::<T>(this, ask) }
use solver::puzzle::Session as _;
fn fields_of_puzzle_sharing(this: solver::puzzle::Sharing) -> (solver::spread::Effort, Option<solver::retro::Spread>) { (this.effort, this.retro) }
implements!(solver::puzzle::Sharing: Send, Sync, Debug, Clone, Default);
fn fields_of_puzzle_solution(outcome: check::Outcome, positions: Option<u64>) -> solver::puzzle::Solution { solver::puzzle::Solution { outcome, positions } }
implements!(solver::puzzle::Solution: Send, Sync, Debug, Copy, Eq);
fn variants_of_puzzle_solve_error(this: solver::puzzle::SolveError) { use solver::puzzle::SolveError::*; match this { Stopped | Storage(_) | Load(_) | Memory(_) | Retro(_) | Proof(_) | Spread(_) | NoStorage | NoMove(_) => {} _ => {} } }
implements!(solver::puzzle::SolveError: Send, Sync, Debug, std::error::Error, Display, From<solver::storage::StorageError>, From<solver::facts::LoadError>, From<solver::facts::NoMemory>, From<solver::search::Halt>, From<solver::retro::RetroError>, From<solver::proof::ProofError>, From<solver::spread::SpreadError>, From<solver::peers::PeerError>);
fn puzzle_puzzle_board<S: solver::puzzle::Puzzle>(this: &S) -> solver::puzzle::AnyBoard { <S as solver::puzzle::Puzzle>::board(this) }
fn puzzle_puzzle_scoring<S: solver::puzzle::Puzzle>(this: &S) -> check::Scoring { <S as solver::puzzle::Puzzle>::scoring(this) }
fn puzzle_puzzle_key_space<S: solver::puzzle::Puzzle>(this: &S) -> String { <S as solver::puzzle::Puzzle>::key_space(this) }
fn puzzle_puzzle_key_words<S: solver::puzzle::Puzzle>(this: &S) -> usize { <S as solver::puzzle::Puzzle>::key_words(this) }
fn puzzle_puzzle_best_engine<S: solver::puzzle::Puzzle>(this: &S, exact_value: bool) -> solver::Engine { <S as solver::puzzle::Puzzle>::best_engine(this, exact_value) }
fn puzzle_puzzle_plies_to_win<S: solver::puzzle::Puzzle>(this: &S, board: &solver::puzzle::AnyBoard, value: solver::Value) -> Option<u16> { <S as solver::puzzle::Puzzle>::plies_to_win(this, board, value) }
fn puzzle_puzzle_is_finite<S: solver::puzzle::Puzzle>(this: &S) -> bool { <S as solver::puzzle::Puzzle>::is_finite(this) }
fn puzzle_puzzle_remarks<S: solver::puzzle::Puzzle>(this: &S) -> Vec<String> { <S as solver::puzzle::Puzzle>::remarks(this) }
fn puzzle_puzzle_equip<'a, S: solver::puzzle::Puzzle>(this: &'a S, storage: Option<&'a dyn solver::storage::Storage>, cache_bytes: u64) -> Result<Box<dyn solver::puzzle::Equipped + 'a>, solver::storage::StorageError> { <S as solver::puzzle::Puzzle>::equip(this, storage, cache_bytes) }
fn puzzle_puzzle_retro<S: solver::puzzle::Puzzle>(this: &S, board: &solver::puzzle::AnyBoard, storage: &dyn solver::storage::Storage, peers: &dyn solver::peers::Peers, resources: &solver::Resources, control: &solver::Control) -> Result<solver::retro::Solved, solver::retro::RetroError> { <S as solver::puzzle::Puzzle>::retro(this, board, storage, peers, resources, control) }
fn puzzle_equipped_has_tables<S: solver::puzzle::Equipped>(this: &S) -> bool { <S as solver::puzzle::Equipped>::has_tables(this) }
fn puzzle_equipped_table_failure<S: solver::puzzle::Equipped>(this: &S) -> Option<solver::storage::StorageError> { <S as solver::puzzle::Equipped>::table_failure(this) }
fn puzzle_equipped_shareable<'s, S: solver::puzzle::Equipped>(this: &'s S) -> Option<solver::puzzle::Shareable<'s>> { <S as solver::puzzle::Equipped>::shareable(this) }
fn puzzle_equipped_study<S: solver::puzzle::Equipped>(this: &S, bench: &solver::puzzle::Bench<'_>, certificate: check::Certificate<'_>, limits: &check::Limits) -> Result<(), check::Error> { <S as solver::puzzle::Equipped>::study(this, bench, certificate, limits) }
fn puzzle_equipped_search<S: solver::puzzle::Equipped>(this: &S, bench: &solver::puzzle::Bench<'_>, work: &mut dyn FnMut(&mut dyn solver::puzzle::Oracle)) { <S as solver::puzzle::Equipped>::search(this, bench, work) }
fn puzzle_equipped_certify<S: solver::puzzle::Equipped>(this: &S, bench: &solver::puzzle::Bench<'_>, claims: &[check::Claim], path: &std::path::Path) -> Result<solver::proof::Written, solver::proof::ProofError> { <S as solver::puzzle::Equipped>::certify(this, bench, claims, path) }
fn puzzle_bench_control<'s>(this: &'s solver::puzzle::Bench<'_>) -> &'s solver::Control { <solver::puzzle::Bench<'_>>::control(this) }
implements!(solver::puzzle::Bench<'static>: Send, Sync);
fn puzzle_oracle_wins<S: solver::puzzle::Oracle>(this: &mut S, board: &solver::puzzle::AnyBoard, goal: check::Goal, budget: Option<u64>) -> Result<bool, solver::search::Halt> { <S as solver::puzzle::Oracle>::wins(this, board, goal, budget) }
fn puzzle_oracle_value<S: solver::puzzle::Oracle>(this: &mut S, board: &solver::puzzle::AnyBoard, budget: Option<u64>) -> Result<solver::Value, solver::search::Halt> { <S as solver::puzzle::Oracle>::value(this, board, budget) }
fn puzzle_oracle_peek<S: solver::puzzle::Oracle>(this: &mut S, board: &solver::puzzle::AnyBoard, goal: check::Goal) -> Option<bool> { <S as solver::puzzle::Oracle>::peek(this, board, goal) }
fn puzzle_oracle_known<S: solver::puzzle::Oracle>(this: &mut S, board: &solver::puzzle::AnyBoard) -> solver::Known { <S as solver::puzzle::Oracle>::known(this, board) }
const _: &[u8] = solver::retro::PREFIX;
fn retro_check<G: solver::Game>(game: &G, solved: &[(G::Board, solver::Value)]) { solver::retro::check::<G>(game, solved) }
fn retro_tables_open<'a, G: solver::Game>(game: &G, storage: &'a dyn solver::storage::Storage, memory: u64) -> Result<Option<solver::retro::Tables<'a, G>>, solver::storage::StorageError> { <solver::retro::Tables<'a, G>>::open(game, storage, memory) }
fn retro_tables_failure<'a, G: solver::Game>(this: &solver::retro::Tables<'a, G>) -> Option<solver::storage::StorageError> { <solver::retro::Tables<'a, G>>::failure(this) }
use solver::retro::Tables as _;
fn retro_adopt_checkpoints(from: &dyn solver::storage::Storage, into: &dyn solver::storage::Storage) -> Result<(), solver::storage::StorageError> { solver::retro::adopt_checkpoints(from, into) }
fn retro_merge(from: &dyn solver::storage::Storage, into: &dyn solver::storage::Storage) -> Result<u64, solver::storage::StorageError> { solver::retro::merge(from, into) }
fn variants_of_retro_retro_error(this: solver::retro::RetroError) { use solver::retro::RetroError::*; match this { Stopped | Storage(_) | Disk { needed: _, free: _ } | Unfit(_) | Threads(_) | Peer(_) | Elsewhere { rank: _, reason: _ } => {} _ => {} } }
implements!(solver::retro::RetroError: Send, Sync, From<solver::retro::RetroError>, Debug, Clone, Eq, std::error::Error, Display, From<solver::storage::StorageError>, From<solver::peers::PeerError>);
fn fields_of_retro_solved(this: solver::retro::Solved) -> (solver::Value, u64, Vec<(solver::Value, solver::Gain)>, bool, solver::retro::Spread) { (this.value, this.positions, this.children, this.recomputed, this.spread) }
implements!(solver::retro::Solved: Send, Sync, Debug, Clone, Eq);
fn fields_of_retro_spread(this: solver::retro::Spread) -> (Vec<u64>, Vec<u64>, u64, u64, u64) { (this.shards, this.ranks, this.messages, this.message_bytes, this.largest_message) }
implements!(solver::retro::Spread: Send, Sync, Debug, Clone, Default, Eq);
fn retro_solve<G: solver::Game>(game: &G, root: &G::Position, storage: &dyn solver::storage::Storage, peers: &dyn solver::peers::Peers, resources: &solver::Resources, control: &solver::Control) -> Result<solver::retro::Solved, solver::retro::RetroError> { solver::retro::solve::<G>(game, root, storage, peers, resources, control) }
fn search_searcher_game<'a, G: solver::Game>(this: &solver::search::Searcher<'a, G>) -> &'a G { <solver::search::Searcher<'a, G>>::game(this) }
fn search_searcher_memory<'s, 'a, G: solver::Game>(this: &'s mut solver::search::Searcher<'a, G>) -> &'s mut G::Memory { <solver::search::Searcher<'a, G>>::memory(this) }
fn search_searcher_nodes<'a, G: solver::Game>(this: &solver::search::Searcher<'a, G>) -> u64 { <solver::search::Searcher<'a, G>>::nodes(this) }
fn search_searcher_set_budget<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, nodes: Option<u64>) { <solver::search::Searcher<'a, G>>::set_budget(this, nodes) }
fn search_searcher_wins<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, position: &G::Position, goal: check::Goal) -> Result<bool, solver::search::Halt> { <solver::search::Searcher<'a, G>>::wins(this, position, goal) }
fn search_searcher_peek<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, position: &G::Position, goal: check::Goal) -> Option<bool> { <solver::search::Searcher<'a, G>>::peek(this, position, goal) }
fn search_searcher_known<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, position: &G::Position) -> solver::Known { <solver::search::Searcher<'a, G>>::known(this, position) }
fn search_searcher_value<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, position: &G::Position) -> Result<solver::Value, solver::search::Halt> { <solver::search::Searcher<'a, G>>::value(this, position) }
fn search_searcher_winning_child<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>, position: &G::Position, goal: check::Goal) -> Result<Option<G::Position>, solver::search::Halt> { <solver::search::Searcher<'a, G>>::winning_child(this, position, goal) }
fn search_searcher_poll<'a, G: solver::Game>(this: &mut solver::search::Searcher<'a, G>) -> Result<(), solver::search::Halt> { <solver::search::Searcher<'a, G>>::poll(this) }
use solver::search::Searcher as _;
const _: usize = solver::search::STACK_BYTES;
fn search_team_report_progress<'a, G: solver::Game>(this: &mut solver::search::Team<'a, G>, on: bool) { <solver::search::Team<'a, G>>::report_progress(this, on) }
fn search_team_ask<'a, G: solver::Game, T: Send>(this: &mut solver::search::Team<'a, G>, budget: Option<u64>, ask: impl Fn(&mut solver::search::Searcher<'a, G>) -> Result<T, solver::search::Halt> + Sync) -> Result<T, solver::search::Halt> { <solver::search::Team<'a, G>>::ask::<T>(this, budget, ask) }
use solver::search::Team as _;
fn variants_of_search_halt(this: solver::search::Halt) { use solver::search::Halt::*; match this { Stopped | OutOfBudget | Overtaken => {} _ => {} } }
implements!(solver::search::Halt: Send, Sync, From<solver::search::Halt>, From<solver::search::Halt>, Debug, Copy, Eq, std::error::Error, Display);
fn variants_of_search_method(this: solver::search::Method) { use solver::search::Method::*; match this { DepthFirst | ProofNumber { leaf_nodes: _ } => {} } }
const _: solver::search::Method = solver::search::Method::PROOF_NUMBER;
implements!(solver::search::Method: Send, Sync, Debug, Copy, Eq);
fn search_tablebase_value<S: solver::search::Tablebase<G>, G: solver::Game>(this: &S, game: &G, position: &G::Position) -> Option<solver::Value> { <S as solver::search::Tablebase<G>>::value(this, game, position) }
fn search_search_new<'a, G: solver::Game>(game: &'a G, facts: &'a solver::facts::Facts, control: &'a solver::Control, method: solver::search::Method) -> solver::search::Search<'a, G> { <solver::search::Search<'a, G>>::new(game, facts, control, method) }
fn search_search_with_journal<'a, G: solver::Game>(this: solver::search::Search<'a, G>, journal: Option<&'a solver::facts::Journal>) -> solver::search::Search<'a, G> { <solver::search::Search<'a, G>>::with_journal(this, journal) }
fn search_search_with_tablebase<'a, G: solver::Game>(this: solver::search::Search<'a, G>, tablebase: Option<&'a dyn solver::search::Tablebase<G>>) -> solver::search::Search<'a, G> { <solver::search::Search<'a, G>>::with_tablebase(this, tablebase) }
fn search_search_game<'a, G: solver::Game>(this: &solver::search::Search<'a, G>) -> &'a G { <solver::search::Search<'a, G>>::game(this) }
fn search_search_facts<'a, G: solver::Game>(this: &solver::search::Search<'a, G>) -> &'a solver::facts::Facts { <solver::search::Search<'a, G>>::facts(this) }
fn search_search_control<'a, G: solver::Game>(this: &solver::search::Search<'a, G>) -> &'a solver::Control { <solver::search::Search<'a, G>>::control(this) }
fn search_search_searcher<'s, 'a, G: solver::Game>(this: &'s solver::search::Search<'a, G>) -> solver::search::Searcher<'s, G> { <solver::search::Search<'a, G>>::searcher(this) }
fn search_search_team<'s, 'a, G: solver::Game>(this: &'s solver::search::Search<'a, G>, threads: usize) -> solver::search::Team<'s, G> { <solver::search::Search<'a, G>>::team(this, threads) }
use solver::search::Search as _;
const _: u8 = solver::spread::FIRST_FREE_CHANNEL;
fn spread_wait(peers: &dyn solver::peers::Peers, channel: solver::peers::Channel, from: Option<usize>) -> Result<solver::peers::Message, solver::peers::PeerError> { solver::spread::wait(peers, channel, from) }
fn spread_with_pool<T>(peers: &std::sync::Arc<dyn solver::peers::Peers>, own: &std::sync::Arc<dyn solver::storage::Storage>, work: impl FnOnce(&std::sync::Arc<dyn solver::storage::Storage>) -> T) -> Result<T, solver::peers::PeerError> { solver::spread::with_pool::<T>(peers, own, work) }
fn variants_of_spread_spread_error(this: solver::spread::SpreadError) { use solver::spread::SpreadError::*; match this { Peer(_) | Proof(_) | Elsewhere { rank: _, reason: _ } => {} _ => {} } }
implements!(solver::spread::SpreadError: Send, Sync, From<solver::spread::SpreadError>, Debug, std::error::Error, Display, From<solver::peers::PeerError>, From<solver::proof::ProofError>);
fn fields_of_spread_effort(this: solver::spread::Effort) -> (u64, u64, u64, std::time::Duration, std::time::Duration, std::time::Duration) { (this.jobs, this.recalled_jobs, this.proof_jobs, this.coordinator_time, this.rank_time, this.idle_time) }
implements!(solver::spread::Effort: Send, Sync, Debug, Copy, Default, Eq);
fn variants_of_storage_storage_error(this: solver::storage::StorageError) { use solver::storage::StorageError::*; match this { Full(_) | Damaged(_) | Failed(_) => {} _ => {} } }
implements!(solver::storage::StorageError: Send, Sync, From<solver::storage::StorageError>, From<solver::storage::StorageError>, From<solver::storage::StorageError>, Debug, Clone, Eq, std::error::Error, Display);
fn storage_storage_get<S: solver::storage::Storage>(this: &S, name: &[u8]) -> Result<Option<Vec<u8>>, solver::storage::StorageError> { <S as solver::storage::Storage>::get(this, name) }
fn storage_storage_put<S: solver::storage::Storage>(this: &S, name: &[u8], blob: &[u8]) -> Result<(), solver::storage::StorageError> { <S as solver::storage::Storage>::put(this, name, blob) }
fn storage_storage_names<S: solver::storage::Storage>(this: &S, prefix: &[u8]) -> Result<Vec<Vec<u8>>, solver::storage::StorageError> { <S as solver::storage::Storage>::names(this, prefix) }
fn storage_storage_remove<S: solver::storage::Storage>(this: &S, prefix: &[u8]) -> Result<(), solver::storage::StorageError> { <S as solver::storage::Storage>::remove(this, prefix) }
fn storage_storage_sync<S: solver::storage::Storage>(this: &S) -> Result<(), solver::storage::StorageError> { <S as solver::storage::Storage>::sync(this) }
fn storage_storage_free_bytes<S: solver::storage::Storage>(this: &S) -> Option<u64> { <S as solver::storage::Storage>::free_bytes(this) }
implements!(solver::storage::MemoryStorage: Send, Sync, Debug, Default, solver::storage::Storage);
fn board_moves<S: solver::Board>(this: &S, visit: &mut dyn FnMut(solver::Move<S>) -> ControlFlow<()>) -> ControlFlow<()> { <S as solver::Board>::moves(this, visit) }
fn board_setup<S: solver::Board>(this: &S) -> check::Setup { <S as solver::Board>::setup(this) }
fn board_size<S: solver::Board>(this: &S) -> String { <S as solver::Board>::size(this) }
fn board_end_value<S: solver::Board>(this: &S) -> solver::Value { <S as solver::Board>::end_value(this) }
fn board_picture<S: solver::Board>(this: &S) -> Option<solver::Picture> { <S as solver::Board>::picture(this) }
fn board_symmetries<S: solver::Board>(this: &S) -> Vec<S> { <S as solver::Board>::symmetries(this) }
fn board_all_moves<S: solver::Board>(this: &S) -> Vec<solver::Move<S>> { <S as solver::Board>::all_moves(this) }
fn fields_of_move<B>(name: String, spots: Vec<solver::Spot>, gain: solver::Gain, next: B) -> solver::Move<B> { solver::Move { name, spots, gain, next } }
fn move_new<B>(name: impl Into<String>, spots: impl IntoIterator<Item = solver::Spot>, next: B) -> solver::Move<B> { <solver::Move<B>>::new(name, spots, next) }
use solver::Move as _;
fn control_stop(this: &solver::Control) { solver::Control::stop(this) }
fn control_is_stopped(this: &solver::Control) -> bool { solver::Control::is_stopped(this) }
fn control_nodes(this: &solver::Control) -> u64 { solver::Control::nodes(this) }
fn control_add_nodes(this: &solver::Control, nodes: u64) { solver::Control::add_nodes(this, nodes) }
fn control_progress(this: &solver::Control) -> solver::Progress { solver::Control::progress(this) }
fn control_begin(this: &solver::Control, phase: solver::Phase) { solver::Control::begin(this, phase) }
fn control_report(this: &solver::Control, level: usize, done: u64, total: u64) { solver::Control::report(this, level, done, total) }
implements!(solver::Control: Send, Sync, Debug, Default);
fn fields_of_fraction(done: u64, total: u64) -> solver::Fraction { solver::Fraction { done, total } }
implements!(solver::Fraction: Send, Sync, Debug, Copy, Default, Eq);
fn variants_of_phase(this: solver::Phase) { use solver::Phase::*; match this { Loading | Searching | Listing | Valuing | Proving | Checking => {} _ => {} } }
implements!(solver::Phase: Send, Sync, Debug, Copy, Default, Eq);
fn fields_of_progress(phase: solver::Phase, levels: Vec<solver::Fraction>) -> solver::Progress { solver::Progress { phase, levels } }
implements!(solver::Progress: Send, Sync, Debug, Clone, Default, Eq, Display);
fn fields_of_resources(threads: usize, memory: u64, checkpoint_every: std::time::Duration) -> solver::Resources { solver::Resources { threads, memory, checkpoint_every } }
implements!(solver::Resources: Send, Sync, Debug, Copy, Eq);
fn fields_of_about(name: &'static str, aliases: &'static [&'static str], rules: &'static str, notation: &'static str, limit: &'static str, flags: &'static [solver::Flag]) -> solver::About { solver::About { name, aliases, rules, notation, limit, flags } }
const fn about_new(name: &'static str, rules: &'static str, notation: &'static str, limit: &'static str) -> solver::About { solver::About::new(name, rules, notation, limit) }
fn about_check(this: &solver::About, options: &check::Options) -> Result<(), solver::input::InputError> { solver::About::check(this, options) }
implements!(solver::About: Send, Sync, Debug, Copy);
fn variants_of_engine(this: solver::Engine) { use solver::Engine::*; match this { Retro | Pns | Dfs => {} } }
const _: [solver::Engine; 3] = solver::Engine::ALL;
fn engine_name(this: solver::Engine) -> &'static str { solver::Engine::name(this) }
implements!(solver::Engine: Send, Sync, Debug, Copy, Eq, Hash);
fn family_open<S: solver::Family, V: solver::Visitor>(setup: &check::Setup, visitor: V) -> Result<V::Output, solver::input::InputError> { <S as solver::Family>::open::<V>(setup, visitor) }
fn variants_of_flag(this: solver::Flag) { use solver::Flag::*; match this { Misere | Upright | MaxTake | Next | Drawn => {} _ => {} } }
fn flag_name(this: solver::Flag) -> &'static str { solver::Flag::name(this) }
implements!(solver::Flag: Send, Sync, Debug, Copy, Eq);
fn visitor_visit<S: solver::Visitor, G: solver::proof::Certify>(this: S, game: G, board: G::Board) -> S::Output { <S as solver::Visitor>::visit::<G>(this, game, board) }
fn game_scoring<S: solver::Game>(this: &S) -> check::Scoring { <S as solver::Game>::scoring(this) }
fn game_key_space<S: solver::Game>(this: &S) -> String { <S as solver::Game>::key_space(this) }
fn game_position<S: solver::Game>(this: &S, board: &S::Board) -> S::Position { <S as solver::Game>::position(this, board) }
fn game_children<S: solver::Game>(this: &S, position: &S::Position, visit: &mut impl FnMut(S::Position, solver::Gain) -> ControlFlow<()>) -> ControlFlow<()> { <S as solver::Game>::children(this, position, visit) }
fn game_write_key<S: solver::Game>(this: &S, position: &S::Position, key: &mut Vec<u64>) { <S as solver::Game>::write_key(this, position, key) }
fn game_read_key<S: solver::Game>(this: &S, key: &[u64]) -> S::Position { <S as solver::Game>::read_key(this, key) }
fn game_tier<S: solver::Game>(this: &S, position: &S::Position) -> u32 { <S as solver::Game>::tier(this, position) }
fn game_end_value<S: solver::Game>(this: &S, position: &S::Position) -> solver::Value { <S as solver::Game>::end_value(this, position) }
fn game_write_canonical_key<S: solver::Game>(this: &S, position: &S::Position, key: &mut Vec<u64>) { <S as solver::Game>::write_canonical_key(this, position, key) }
fn game_key_words<S: solver::Game>(this: &S) -> usize { <S as solver::Game>::key_words(this) }
fn game_split<S: solver::Game>(this: &S, position: &S::Position, visit: &mut impl FnMut(S::Position)) -> Option<solver::Value> { <S as solver::Game>::split(this, position, visit) }
fn game_bounds<S: solver::Game>(this: &S, position: &S::Position) -> solver::Known { <S as solver::Game>::bounds(this, position) }
fn game_effort<S: solver::Game>(this: &S, position: &S::Position, goal: check::Goal) -> i64 { <S as solver::Game>::effort(this, position, goal) }
fn game_adjust_effort<S: solver::Game>(this: &S, effort: i64, known: solver::Known, goal: check::Goal) -> i64 { <S as solver::Game>::adjust_effort(this, effort, known, goal) }
fn game_worth_storing<S: solver::Game>(this: &S, position: &S::Position) -> bool { <S as solver::Game>::worth_storing(this, position) }
fn game_values_every_child<S: solver::Game>(this: &S) -> bool { <S as solver::Game>::values_every_child(this) }
fn game_steer<S: solver::Game>(this: &S, position: &S::Position, goal: check::Goal, guide: &mut impl solver::Guide<S>) -> Result<solver::Steering, solver::search::Halt> { <S as solver::Game>::steer(this, position, goal, guide) }
fn game_write_placed_key<S: solver::Game>(this: &S, position: &S::Position, key: &mut Vec<u64>) { <S as solver::Game>::write_placed_key(this, position, key) }
fn game_learn<S: solver::Game>(this: &S, position: &S::Position, child: &S::Position, memory: &mut S::Memory) { <S as solver::Game>::learn(this, position, child, memory) }
fn game_subsets<S: solver::Game>(this: &S, whole: &S::Position) -> Option<solver::Subsets> { <S as solver::Game>::subsets(this, whole) }
fn game_subset_index<S: solver::Game>(this: &S, whole: &S::Position, position: &S::Position) -> Option<u64> { <S as solver::Game>::subset_index(this, whole, position) }
fn game_best_engine<S: solver::Game>(this: &S, position: &S::Position, exact_value: bool) -> solver::Engine { <S as solver::Game>::best_engine(this, position, exact_value) }
fn game_plies_to_win<S: solver::Game>(this: &S, position: &S::Position, value: solver::Value) -> Option<u16> { <S as solver::Game>::plies_to_win(this, position, value) }
fn guide_memory<'s, S: solver::Guide<G>, G: solver::Game>(this: &'s mut S) -> &'s mut G::Memory { <S as solver::Guide<G>>::memory(this) }
fn guide_try_child<S: solver::Guide<G>, G: solver::Game>(this: &mut S, child: &G::Position, gain: solver::Gain) -> Result<solver::Reply, solver::search::Halt> { <S as solver::Guide<G>>::try_child(this, child, gain) }
fn guide_wins<S: solver::Guide<G>, G: solver::Game>(this: &mut S, position: &G::Position, goal: check::Goal) -> Result<bool, solver::search::Halt> { <S as solver::Guide<G>>::wins(this, position, goal) }
fn guide_peek<S: solver::Guide<G>, G: solver::Game>(this: &mut S, position: &G::Position, goal: check::Goal) -> Option<bool> { <S as solver::Guide<G>>::peek(this, position, goal) }
fn guide_count<S: solver::Guide<G>, G: solver::Game>(this: &mut S, positions: u64) -> Result<(), solver::search::Halt> { <S as solver::Guide<G>>::count(this, positions) }
fn variants_of_reply(this: solver::Reply) { use solver::Reply::*; match this { Wins | Fails | Postponed => {} } }
implements!(solver::Reply: Send, Sync, Debug, Copy, Eq);
fn variants_of_steering(this: solver::Steering) { use solver::Steering::*; match this { Declined | Won | Lost => {} } }
implements!(solver::Steering: Send, Sync, Debug, Copy, Eq);
fn fields_of_subsets(items: u32, moves: Vec<u64>, prizes: Vec<u64>, end_value: solver::Value) -> solver::Subsets { solver::Subsets { items, moves, prizes, end_value } }
implements!(solver::Subsets: Send, Sync, Debug, Clone, Eq);
fn variants_of_layout(this: solver::Layout) { use solver::Layout::*; match this { Cells { rows: _, columns: _ } | Points { rows: _, columns: _ } | Ring | Heaps | Bar => {} } }
implements!(solver::Layout: Send, Sync, Debug, Copy, Eq);
fn variants_of_mark(this: solver::Mark) { use solver::Mark::*; match this { Free | Taken | Absent | Mover | Waiter | Number(_) => {} } }
implements!(solver::Mark: Send, Sync, Debug, Copy, Eq);
fn fields_of_picture(layout: solver::Layout, marks: Vec<solver::Mark>, walls: Option<Vec<(solver::Spot, solver::Spot)>>) -> solver::Picture { solver::Picture { layout, marks, walls } }
fn picture_new(layout: solver::Layout, marks: impl IntoIterator<Item = solver::Mark>) -> solver::Picture { solver::Picture::new(layout, marks) }
implements!(solver::Picture: Send, Sync, Debug, Clone, Eq);
const _: fn(usize) -> solver::Spot = solver::Spot;
implements!(solver::Spot: Send, Sync, Debug, Copy, Ord, Hash);
fn certify_import<S: solver::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>) -> S::Position { <S as solver::Certify>::import(this, rules, position) }
fn certify_write_symmetry<S: solver::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, out: &mut Vec<u8>) -> bool { <S as solver::Certify>::write_symmetry(this, rules, position, out) }
fn certify_write_move_to<S: solver::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, child: &S::Position, out: &mut Vec<u8>) -> bool { <S as solver::Certify>::write_move_to(this, rules, position, child, out) }
fn certify_write_move<S: solver::Certify>(this: &S, rules: &S::Rules, position: &solver::proof::Proved<S>, index: u64, child: &solver::proof::Proved<S>, out: &mut Vec<u8>) { <S as solver::Certify>::write_move(this, rules, position, index, child, out) }
fn certify_write_lemma<S: solver::Certify>(this: &S, rules: &S::Rules, statement: &check::Statement<solver::proof::Proved<S>>, memory: &mut S::Memory, out: &mut Vec<u8>) -> bool { <S as solver::Certify>::write_lemma(this, rules, statement, memory, out) }
fn certify_worth_citing<S: solver::Certify>(this: &S, statement: &check::Statement<solver::proof::Proved<S>>) -> bool { <S as solver::Certify>::worth_citing(this, statement) }
fn certify_may_finish<S: solver::Certify>(this: &S, position: &solver::proof::Proved<S>, goal: check::Goal) -> bool { <S as solver::Certify>::may_finish(this, position, goal) }
fn variants_of_halt(this: solver::Halt) { use solver::Halt::*; match this { Stopped | OutOfBudget | Overtaken => {} _ => {} } }
implements!(solver::Halt: Send, Sync, From<solver::search::Halt>, From<solver::search::Halt>, Debug, Copy, Eq, std::error::Error, Display);
use solver::Simple as _;
fn simple_game_parse<S: solver::SimpleGame>(start: &check::Start) -> Result<u64, solver::input::InputError> { <S as solver::SimpleGame>::parse(start) }
fn simple_game_size<S: solver::SimpleGame>(position: u64) -> String { <S as solver::SimpleGame>::size(position) }
fn simple_game_text<S: solver::SimpleGame>(position: u64) -> String { <S as solver::SimpleGame>::text(position) }
fn simple_game_moves<S: solver::SimpleGame>(position: u64) -> impl Iterator<Item = u64> { <S as solver::SimpleGame>::moves(position) }
fn simple_game_move_name<S: solver::SimpleGame>(from: u64, to: u64) -> String { <S as solver::SimpleGame>::move_name(from, to) }
fn simple_game_tier<S: solver::SimpleGame>(position: u64) -> u32 { <S as solver::SimpleGame>::tier(position) }
fn simple_game_import<S: solver::SimpleGame>(position: &<S::Rules as check::Rules>::Position) -> u64 { <S as solver::SimpleGame>::import(position) }
fn simple_game_parts<S: solver::SimpleGame>(position: u64, visit: &mut impl FnMut(u64)) { <S as solver::SimpleGame>::parts(position, visit) }
const _: fn(i16) -> solver::Gain = solver::Gain;
const _: solver::Gain = solver::Gain::NONE;
fn gain_goal_after(this: solver::Gain, goal: check::Goal, scoring: check::Scoring) -> check::Goal { solver::Gain::goal_after(this, goal, scoring) }
implements!(solver::Gain: Send, Sync, Debug, Copy, Eq, Hash);
const _: solver::Known = solver::Known::NOTHING;
const _: solver::Known = solver::Known::LOST;
const _: solver::Known = solver::Known::WON;
const fn known_between(low: i16, high: i16) -> solver::Known { solver::Known::between(low, high) }
const fn known_exactly(value: solver::Value) -> solver::Known { solver::Known::exactly(value) }
fn known_anything(scoring: check::Scoring) -> solver::Known { solver::Known::anything(scoring) }
fn known_low(this: solver::Known) -> i16 { solver::Known::low(this) }
fn known_high(this: solver::Known) -> i16 { solver::Known::high(this) }
fn known_value(this: solver::Known) -> Option<solver::Value> { solver::Known::value(this) }
fn known_is_contradictory(this: solver::Known) -> bool { solver::Known::is_contradictory(this) }
fn known_allows(this: solver::Known, value: solver::Value) -> bool { solver::Known::allows(this, value) }
fn known_decides(this: solver::Known, goal: check::Goal, scoring: check::Scoring) -> Option<bool> { solver::Known::decides(this, goal, scoring) }
fn known_and(this: solver::Known, other: solver::Known) -> solver::Known { solver::Known::and(this, other) }
fn known_without(this: solver::Known, value: solver::Value) -> solver::Known { solver::Known::without(this, value) }
fn known_with_answer(this: solver::Known, goal: check::Goal, won: bool, scoring: check::Scoring) -> solver::Known { solver::Known::with_answer(this, goal, won, scoring) }
fn known_next_goal(this: solver::Known, scoring: check::Scoring) -> check::Goal { solver::Known::next_goal(this, scoring) }
implements!(solver::Known: Send, Sync, Debug, Copy, Eq);
const _: fn(i16) -> solver::Value = solver::Value;
const _: solver::Value = solver::Value::LOSS;
const _: solver::Value = solver::Value::WIN;
fn value_stuck(misere: bool) -> solver::Value { solver::Value::stuck(misere) }
fn value_reaches(this: solver::Value, goal: check::Goal, scoring: check::Scoring) -> bool { solver::Value::reaches(this, goal, scoring) }
implements!(solver::Value: Send, Sync, Debug, Copy, Ord, Hash);
