:- module(pylearn_proofs_record,
          [ prove/2,                    % :Goal, -Proof
            prove_deepening/2,          % :Goal, -Proof
            table_proof/2               % +Answer, -Proof
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, member/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(control, [goal_form/3, list_start/1]).
:- use_module(instrument, [instrumented//5, recording_goal/3]).
:- use_module(program,
              [ called_from/2, made_of_facts/1, moded_answer/3, most_general/2,
                predicate_kind/3, program_clause/3
              ]).

/** <module> Resolution that records proofs

Each predicate that a goal can reach gets a compiled copy with a proof argument, beside the
original. A proof checks each copy once, and compiles it again if the original has changed. A
dynamic predicate that changes during a proof is interpreted from then on.
instrument.pl describes the proofs.

A tabled goal takes its answers from Prolog's own table. Their proofs are found only on demand.
*/

:- meta_predicate
    prove(:, -),
    prove_deepening(:, -).

:- thread_local known_call/4.           % Closure, Name-Arguments, Module, Code-Proof

:- public solve_call/4, solve_within/3, interpret/3, solve_tabled/2.

%!  prove(:Goal, -Proof) is nondet.
%
%   As call/1, with the proof of each answer.

prove(Module:Goal, Proof) :-
    start_proof,
    solve_body(Goal, Module, !, any, Proof).

%!  prove_deepening(:Goal, -Proof) is semidet.
%
%   A shallowest proof, by iterative deepening. Fails only when a whole search met no bound.

prove_deepening(Module:Goal, Proof) :-
    start_proof,
    between(1, inf, Levels),
    Search = search(complete),
    (   solve_body(Goal, Module, !, within(Levels, Search), Proof)
    ->  !
    ;   Search == search(complete),
        !,
        fail
    ).

start_proof :-
    trie_new(Checked),
    nb_setval(pylearn_checked, Checked),
    b_setval(pylearn_tables, native),
    abolish_module_tables(pylearn_proofs_record),
    retractall(known_call(_, _, _, _)),
    retractall(justified(_, _, _)).

solve_body(Body, Module, Cut, Depth, Proof) :-
    recording_code(Body, Module, Cut, Depth, Code-BodyProof),
    call(Module:Code),
    Proof = BodyProof.

recording_code(Body, Module, Cut, Depth, Run) :-
    phrase(instrumented(Body, Module, Cut, Depth, Run), Callees),
    maplist(ensure_copy, Callees).

solve_call(Module, Call, Depth, Proof) :-
    (   Depth == any,
        closure_code(Module, Call, Code, CallProof)
    ->  call(Code),
        Proof = CallProof
    ;   goal_form(Module, Call, call(Goal))
    ->  solve_body(Goal, Module, !, Depth, Proof)
    ;   nonvar(Call),
        goal_form(Module, Call, unknown)
    ->  call(Module:Call),
        Proof = builtin(Call)
    ;   solve_call(Module, call(Call), Depth, Proof)
    ).

% A call/N or phrase/2,3 of one predicate is rewritten once a proof, whatever its arguments.
closure_code(Caller, Call, Module:Code, Proof) :-
    compound(Call),
    compound_name_arguments(Call, Name, [Qualified|Arguments]),
    (   Name == phrase
    ->  maplist(list_start, Arguments)
    ;   Name == call
    ),
    strip_module(Caller:Qualified, Module, Closure),
    callable(Closure),
    Closure \= [_|_],
    Closure \= _:_,
    (   known_call(Closure, Name-Arguments, Module, Code-Proof)
    ->  true
    ;   most_general(Module:Closure, _:Skeleton),
        same_length(Arguments, Fresh),
        General =.. [Name, Skeleton|Fresh],
        goal_form(Module, General, call(Goal)),
        goal_form(Module, Goal, goal),
        recording_code(Goal, Module, !, any, Code-Proof),
        assertz(known_call(Skeleton, Name-Fresh, Module, Code-Proof)),
        Skeleton-Fresh = Closure-Arguments
    ).

solve_within(within(Levels, Search), Goal, Proof) :-
    predicate_kind(Goal, Home, Kind),
    Goal = Module:Head,
    (   memberchk(Kind, [undefined, external, tabled])
    ->  solve_body(Head, Module, !, any, Proof)
    ;   ( Levels > 0 ; made_of_facts(Home:Head) )
    ->  Deeper is Levels - 1,
        interpret(Goal, within(Deeper, Search), Proof)
    ;   nb_setarg(1, Search, cut_off),
        fail
    ).

% Resolve Goal with its clauses as they are now.
interpret(Module:Head, Depth, clause(Head, Ref, Proof)) :-
    predicate_property(Module:Head, implementation_module(Home)),
    called_from(Module:Head, Qualified),
    prolog_current_choice(Choice),
    (   program_clause(Home:Qualified, Body, Ref),
        solve_body(Body, Home, prolog_cut_to(Choice), Depth, Proof)
    ;   predicate_property(Home:Head, ssu),
        call(Module:Head)               % no clause matches, and Prolog words the error
    ).

                 /*******************************
                 *       RECORDING COPIES       *
                 *******************************/

ensure_copy(Goal) :-
    most_general(Goal, General),
    nb_getval(pylearn_checked, Checked),
    (   trie_insert(Checked, General)
    ->  with_mutex(pylearn_proofs, current_copy(General, Callees)),
        maplist(ensure_copy, Callees)
    ;   true
    ).

% Module:'$proof'(Head, Method, Callees) says what Module's copy of Head was compiled from.
current_copy(Module:Head, Callees) :-
    method(Module:Head, Method),
    dynamic(Module:'$proof'/3),
    (   Module:'$proof'(Head, Method, Callees)
    ->  true
    ;   sig_atomic(compile_copy(Module:Head, Method, Callees))
    ).

compile_copy(Module:Head, Method, Callees) :-
    findall(Clause-Called, phrase(copy_clause(Method, Module:Head, Clause), Called), Pairs),
    pairs_keys_values(Pairs, Clauses, CalledLists),
    append(CalledLists, Callees),
    recording_goal(Head, _, Copy),
    functor(Copy, Name, Arity),
    abolish(Module:Name/Arity),
    dynamic(Module:Name/Arity),
    (   Method = compile(meta, _, _)
    ->  predicate_property(Module:Head, meta_predicate(Modes)),
        recording_goal(Modes, ?, Declaration),
        meta_predicate(Module:Declaration)
    ;   true
    ),
    forall(member(Clause, Clauses), assertz(Module:Clause)),
    compile_predicates([Module:Name/Arity]),
    retractall(Module:'$proof'(Head, _, _)),
    assertz(Module:'$proof'(Head, Method, Callees)).

method(Goal, Method) :-
    predicate_kind(Goal, Home, Kind),
    Goal = _:Head,
    once(method(Kind, Home:Head, Method)).

method(external, _, call).
method(undefined, _, late).
method(tabled, Home:_, table(Home)).
method(meta, Goal, interpret) :-
    predicate_property(Goal, dynamic).
method(_, Home:Head, look_up(Home)) :-
    (   predicate_property(Home:Head, thread_local)
    ;   predicate_property(Home:Head, number_of_rules(0)),
        predicate_property(Home:Head, number_of_clauses(Count)),
        \+ between(1, 1000, Count)          % a large table of facts is not worth copying
    ).
method(Kind, Home:Head, compile(Kind, Home, Generation)) :-
    predicate_property(Home:Head, last_modified_generation(Generation)).

copy_clause(Method, Module:Head, (Copy :- Body)) -->
    { recording_goal(Head, Proof, Copy) },
    copy_body(Method, Module:Head, Proof, Body).

copy_body(call, _:Head, builtin(Head), Head) --> [].
copy_body(late, Goal, Proof, Body) -->
    { Body = (   predicate_property(Goal, number_of_clauses(_))
             ->  pylearn_proofs_record:interpret(Goal, any, Proof)
             ;   call(Goal),
                 Proof = builtin(Goal)
             )
    }.
copy_body(table(Home), _:Head, Proof, pylearn_proofs_record:solve_tabled(Home:Head, Proof)) --> [].
copy_body(interpret, Goal, Proof, pylearn_proofs_record:interpret(Goal, any, Proof)) --> [].
copy_body(look_up(Home), Module:Head, Proof, Body) -->
    { Body = (   '$get_predicate_attribute'(Home:Head, number_of_rules, 0)
             ->  clause(Home:Head, true, Ref),
                 Proof = clause(Head, Ref, true)
             ;   pylearn_proofs_record:interpret(Module:Head, any, Proof)
             )
    }.
copy_body(compile(dynamic, Home, Generation), Goal, Proof, (\+ Unchanged, !, Current)) -->
    { most_general(Goal, _:General),
      Unchanged = '$get_predicate_attribute'(Home:General, last_modified_generation, Generation)
    },
    copy_body(look_up(Home), Goal, Proof, Current).
copy_body(compile(_, Home, _), _:Head, Proof, Body) -->
    (   { program_clause(Home:Head, Original, Ref) },
        instrumented(Original, Home, !, any, Code-BodyProof),
        {   Original == true
        ->  Proof-Body = clause(Head, Ref, true)-true
        ;   Body = (Home:Code, Proof = clause(Head, Ref, BodyProof))
        }
    ;   { predicate_property(Home:Head, ssu),
          Body = Home:Head
        }
    ).

                 /*******************************
                 *            TABLES            *
                 *******************************/

:- thread_local justified/3.            % Key, Goal, Proof

solve_tabled(Goal, tabled(Head, answer(Key, Call))) :-
    Goal = _:Head,
    copy_term_nat(Goal, Call),
    (   nb_current(pylearn_tables, justifying)
    ->  justifying(Goal)
    ;   call(Goal)
    ),
    answer_key(Goal, Key).

answer_key(Goal, Key) :-
    copy_term_nat(Goal, Plain),
    variant_sha1(Plain, Key).

%!  table_proof(+Tabled, -Proof) is semidet.
%
%   Proof resolves the answer in the proof `tabled(Goal, Answer)` with a clause. Each answer keeps
%   its first derivation, which uses only earlier answers, so opening tables in turn ends. Fails
%   for an answer that no one clause gave, such as a sum. Valid until the next proof starts.

table_proof(tabled(Head, answer(Key, Call)), Proof) :-
    (   justified(Key, _, _)
    ->  true
    ;   forall(( b_setval(pylearn_tables, justifying), justifying(Call) ), true)
    ),
    justified(Key, _:Head, Proof),
    !.

:- table justifying/1.

justifying(Goal) :-
    interpret(Goal, any, Proof),
    kept_by_table(Goal),
    answer_key(Goal, Key),
    (   justified(Key, _, _)
    ->  true
    ;   assertz(justified(Key, Goal, Proof))
    ).

kept_by_table(Goal) :-
    (   moded_answer(Goal, Open, Best-Found)
    ->  \+ \+ ( call(Open), Best =@= Found )
    ;   true
    ).
