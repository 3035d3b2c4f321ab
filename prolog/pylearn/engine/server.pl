:- module(pylearn_engine_server,
          [ exchange/3                  % +Command, +Payload, -Reply
          ]).
:- use_module(errors, [error_report/3]).
:- use_module(worker, [start_worker/2, stop_worker/1, send/2, collect/3]).
:- use_module(loading, [free_modules/1]).
:- use_module(wire, [json_text/2, term_json/2]).

/** <module> The one predicate that Python calls

Both bridges pass two texts in and take one text out, so they behave alike. A command never runs
a user's goal in the caller's thread. It hands the goal to a worker and waits only briefly, which
lets Python notice Ctrl-C and deadlines.
*/

%!  exchange(+Command:text, +Payload:text, -Reply:string) is det.
%
%   Carry out Command, the text of a term. Payload is the text of a request for a worker. Reply
%   is a JSON list, or the report of an error.

exchange(Text, Payload, Reply) :-
    term_string(Command, Text, [module(pylearn_engine_server)]),
    catch(command(Command, Payload, Json),
          error(Formal, Context),
          ( error_report(user, error(Formal, Context), Report), term_json(Report, Json) )),
    json_text(Json, Reply).

command(prepare(Library, Output), _, []) :-
    set_stream(user_output, encoding(utf8)),
    set_stream(user_error, encoding(utf8)),
    assertz(user:file_search_path(library, Library)),
    set_stream(Output, alias(user_output)).
command(use(File), _, []) :-
    use_module(File, []).
command(start(Worker, KB), _, []) :-
    start_worker(Worker, KB).
command(ask(Worker, Seconds), Payload, Reply) :-
    text_to_string(Payload, Request),
    send(Worker, request(Request)),
    reclaim_text(Payload),
    collect(Worker, Seconds, Reply).
command(tell(Worker, Message, Seconds), _, Reply) :-
    send(Worker, Message),
    collect(Worker, Seconds, Reply).
command(wait(Worker, Seconds), _, Reply) :-
    collect(Worker, Seconds, Reply).
command(stop(Worker), _, []) :-
    stop_worker(Worker).
command(free(KB), _, []) :-
    free_modules(KB).

%   Janus passes text as an atom, and Prolog collects atoms by their number, not by their size.

reclaim_text(Payload) :-
    (   atom(Payload),
        atom_length(Payload, Length),
        flag(pylearn_payload, Before, Before + Length),
        Before > 8_000_000
    ->  flag(pylearn_payload, _, 0),
        garbage_collect_atoms
    ;   true
    ).
