:- module(pylearn_engine_worker,
          [ start_worker/2,             % +Worker, +KB
            stop_worker/1,              % +Worker
            send/2,                     % +Worker, +Message
            collect/3                   % +Worker, +Seconds, -Reply
          ]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(errors, [error_report/3]).
:- use_module(privacy, [open_modules/1]).
:- use_module(requests, [answer/3, catch_up/2, footprint/2]).
:- use_module(wire, [term_json/2]).

/** <module> Threads that run goals

A worker is a Prolog thread that serves one knowledge base, one request at a time. Python numbers
the workers. Each has three queues: its inbox, the answers it has found, and its status, which
it posts whenever it stops to wait: `more` after a batch of answers, `done` after the last one,
and `error(Report)` or `ended(Report)` after an exception that it survives or does not.

To cancel a goal is to end its worker. The signal that does so raises itself again until the
thread has unwound, so a catch-all handler in the user's program cannot swallow it.
*/

:- dynamic worker/5.                    % Worker, Thread, Inbox, Answers, Status

%!  start_worker(+Worker:integer, +KB:atom) is det.
%
%   Start a thread for the knowledge base whose module is KB.

start_worker(Worker, KB) :-
    open_modules(KB),
    message_queue_create(Inbox),
    message_queue_create(Answers),
    message_queue_create(Status),
    thread_create(work(KB, queues(Inbox, Answers, Status)), Thread,
                  [detached(true), c_stack(268_435_456), at_exit(last_words(KB, Status))]),
    assertz(worker(Worker, Thread, Inbox, Answers, Status)).

%!  stop_worker(+Worker) is det.
%
%   End a worker, whatever it is doing. One that is stuck in foreign code ends when it returns.

stop_worker(Worker) :-
    (   retract(worker(Worker, Thread, Inbox, Answers, Status))
    ->  (   signal(Thread, unwind(stopped))
        ->  message_queue_destroy(Inbox),
            ignore(thread_get_message(Status, ended(_), [timeout(0.5)]))
        ;   message_queue_destroy(Inbox)
        ),
        message_queue_destroy(Answers),
        message_queue_destroy(Status)
    ;   true
    ).

signal(Thread, Goal) :-
    catch(thread_signal(Thread, Goal), error(existence_error(_, _), _), fail).

%!  send(+Worker, +Message) is det.
%
%   Message is `request(Text)`, `next(Count)` for up to Count more answers (0 ends the request),
%   or `resume`.

send(Worker, Message) :-
    (   worker(Worker, _, Inbox, _, _)
    ->  ignore(if_open(thread_send_message(Inbox, Message)))
    ;   true
    ).

%!  collect(+Worker, +Seconds, -Reply) is det.
%
%   Wait for the worker's status. Reply is the JSON `[Status, Answers]`. If it is still at work,
%   the status is "busy", or "paused" when it is stopped because it has answers to hand over.

collect(Worker, Seconds, Reply) :-
    (   worker(Worker, Thread, Inbox, Queue, Statuses),
        if_open(gather(Thread, Inbox, Queue, Statuses, Seconds, Reply))
    ->  true
    ;   Reply = ["closed", []]
    ).

gather(Thread, Inbox, Queue, Statuses, Seconds, [Json, Answers]) :-
    ignore(thread_get_message(Statuses, Status, [timeout(Seconds)])),
    message_queue_property(Queue, size(Count)),
    take(Count, Queue, Answers),
    (   nonvar(Status)
    ->  term_json(Status, Json)
    ;   Count > 0,
        signal(Thread, ignore(if_open(thread_get_message(Inbox, resume))))
    ->  Json = "paused"
    ;   Json = "busy"
    ).

take(0, _, []) :-
    !.
take(Count, Queue, [Answer|Answers]) :-
    thread_get_message(Queue, Answer),
    succ(Left, Count),
    take(Left, Queue, Answers).

if_open(Goal) :-
    catch(Goal, error(existence_error(message_queue, _), _), fail).


                 /*******************************
                 *     INSIDE THE THREAD        *
                 *******************************/

work(KB, Queues) :-
    create_prolog_flag(pylearn_kb, KB, []),            % threads that a goal starts inherit it
    set_prolog_flag(optimise_unify, false),            % it miscompiles some clauses
    (   current_prolog_flag(max_integer_size, _)       % 9.2 starts a thread with this at 0
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    set_output(user_output),
    catch(setup_call_cleanup(nb_setval('$pylearn_serving', true),
                             serve(KB, Queues),
                             nb_setval('$pylearn_serving', false)),
          _, true),
    close(Nothing, [force(true)]).

serve(KB, Queues) :-
    Queues = queues(Inbox, _, Statuses),
    repeat,
    thread_get_message(Inbox, request(Text)),
    catch(( respond(Text, KB, Queues), Status = done ),
          Error,
          ( error_report(KB, Error, Report), Status = error(Report) )),
    post(Statuses, Status),
    trim_stacks,
    fail.

respond(Text, KB, Queues) :-
    term_string(Version-Request, Text, [module(pylearn_engine_wire)]),
    catch_up(KB, Version),
    Queues = queues(_, Answers, _),
    (   Request = query(_, _, _)
    ->  footprint(KB, Footprint),
        Batch = batch(1),
        (   answer(Request, KB, Json),
            thread_send_message(Answers, Json),
            \+ wants_more(Batch, KB, Footprint, Queues)
        ->  true
        ;   true
        )
    ;   answer(Request, KB, Json)
    ->  thread_send_message(Answers, Json)
    ).

%   A goal that has changed or printed anything never runs ahead of its reader.

wants_more(Batch, _, _, _) :-
    arg(1, Batch, Count),
    Count > 1,
    !,
    succ(Left, Count),
    nb_setarg(1, Batch, Left).
wants_more(Batch, KB, Footprint, queues(Inbox, _, Statuses)) :-
    post(Statuses, more),
    thread_get_message(Inbox, next(Count)),
    Count > 0,
    (   footprint(KB, Footprint)
    ->  nb_setarg(1, Batch, Count)
    ;   true
    ).

post(Statuses, Status) :-
    flush_output(user_output),
    thread_send_message(Statuses, Status).

unwind(Reason) :-
    (   nb_current('$pylearn_serving', true)
    ->  (   nb_current('$pylearn_reason', _)
        ->  true
        ;   nb_setval('$pylearn_reason', Reason)
        ),
        thread_self(Me),
        sig_atomic(( thread_signal(Me, unwind(Reason)), throw(pylearn_unwind) ))
    ;   true
    ).

last_words(KB, Statuses) :-
    (   nb_current('$pylearn_reason', Reason)
    ->  true
    ;   Reason = halt(abort, _)
    ),
    (   Reason == stopped
    ->  Report = []
    ;   error_report(KB, Reason, Report)
    ),
    ignore(if_open(post(Statuses, ended(Report)))).

refuse_halt(Code) :-
    ignore(( source_location(File, Line), Place = file(File, Line, _, _) )),
    unwind(halt(halt(Code), Place)),
    throw(error(permission_error(halt, process, Code), _)).    % in a thread of the user's own

:- multifile user:message_hook/3.

user:message_hook(abnormal_thread_completion(_, _), _, _) :-
    nb_current('$pylearn_serving', _).

:- wrap_predicate(system:halt(Code), pylearn, Halt,
                  (   current_prolog_flag(pylearn_kb, _)
                  ->  pylearn_engine_worker:refuse_halt(Code)
                  ;   Halt
                  )).
