:- module(random_programs,
          [ with_random_program/3,      % +Seed, -Module, :Check
            with_program/3,             % +Text, -Module, :Check
            random_query/1,             % -Goal
            answers/2                   % :Goal, -Answers
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(listing), [portray_clause/1]).
:- use_module(library(lists), [member/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2]).
:- use_module('../../prolog/pylearn/proofs/control', [conjunction/2]).
:- use_module('../../prolog/pylearn/proofs/source', []).

/** <module> Small random programs with cuts, negation and type tests

p/2 calls q/2, which calls r/1 and the facts e/2 and f/1, so every goal terminates.
*/

:- meta_predicate
    with_random_program(+, -, 0),
    with_program(+, -, 0),
    answers(0, -).

%!  with_random_program(+Seed, -Module, :Check) is semidet.
%
%   Run Check with the program of Seed in Module, and print the program if Check fails.

with_random_program(Seed, Module, Check) :-
    set_random(seed(Seed)),
    with_output_to(string(Text), forall(program_clause(Clause), portray_clause(Clause))),
    (   with_program(Text, Module, Check)
    ->  true
    ;   format(user_error, "Seed ~d:~n~s~n", [Seed, Text]),
        fail
    ).

%!  with_program(+Text, -Module, :Check) is semidet.
%
%   Consult Text into Module, in place of the program before it, and run Check.

with_program(Text, sample, Check) :-
    unload_file(sample),
    setup_call_cleanup(( open_string(Text, Stream), asserta(quiet, Quiet) ),
                       load_files(sample:sample, [stream(Stream)]),
                       ( erase(Quiet), close(Stream) )),
    once(Check).

:- dynamic quiet/0.
:- multifile user:message_hook/3.

user:message_hook(_, warning, _) :-
    quiet.

%!  answers(:Goal, -Answers:list) is semidet.
%
%   Fails if Goal raises an error.

answers(Goal, Answers) :-
    catch(findall(Goal, Goal, Answers), error(_, _), fail).

%!  random_query(-Goal) is det.

random_query(Goal) :-
    random_member(Name, [p, p, p, q]),
    Variables = [_, _],
    maplist(term(Variables, 0.6), [A, B]),
    Goal =.. [Name, A, B].

program_clause(Clause) :-
    member(Name/Arity-Callees,
           [p/2-[q/2, q/2, r/1, e/2, f/1], q/2-[r/1, e/2, f/1], r/1-[e/2, f/1], e/2-[], f/1-[]]),
    (   maybe(0.1),
        Callees \== []
    ->  Neck = (=>)
    ;   Neck = (:-)
    ),
    random_between(1, 3, Count),
    (   between(1, Count, _),
        random_clause(Name/Arity, Neck, Callees, Clause)
    ;   Neck == (=>),
        functor(Head, Name, Arity),
        Clause = (Head => fail)
    ;   Callees == [],
        random_clause(Name/Arity, Neck, Callees, Clause)
    ).

random_clause(Predicate, Neck, Callees, Clause) :-
    Variables = [_, _, _],
    (   Callees == []
    ->  call_to([Predicate], Variables, 0.1, Clause)
    ;   call_to([Predicate], Variables, 0.8, Head),
        body(2, Callees, Variables, Body),
        Clause =.. [Neck, Head, Body]
    ).

body(Depth, Callees, Variables, Body) :-
    Longest is Depth + 1,
    random_between(1, Longest, Length),
    length(Goals, Length),
    maplist(goal(Depth, Callees, Variables), Goals),
    conjunction(Goals, Body).

goal(Depth, Callees, Variables, Goal) :-
    (   maybe(0.5)
    ->  call_to(Callees, Variables, 0.85, Goal)
    ;   maybe(0.25)
    ->  Goal = !
    ;   ( Depth =:= 0 ; maybe(0.5) )
    ->  random_member(X, Variables),
        term(Variables, 0.5, Y),
        random_member(Goal, [ var(X), nonvar(X), atom(X), integer(X), compound(X), ground(X),
                              X = Y, X = Y, X = Y, X \= Y, X == Y, X \== Y, member(X, [Y, a]),
                              ( integer(X), X > 1 ), \+ X < 2, X is 1 + 1,
                              ( compound(X), X =.. [_|Ys], member(Y, Ys) ), compound(s(X)),
                              ( compound(X), functor(X, _, N), arg(N, X, Y) )
                            ])
    ;   Less is Depth - 1,
        random_member(X, Variables),
        random_member(Y, Variables),
        random_member(Goal-Parts,
                      [ (\+ A)-[A], (\+ A)-[A], (A ; B)-[A, B], (A -> B ; C)-[A, B, C],
                        (A -> B)-[A, B], (A *-> B ; C)-[A, B, C], once(A)-[A], call(A)-[A],
                        ignore(A)-[A], forall(A, B)-[A, B], findall(X, A, Y)-[A],
                        catch(A, error(_, _), B)-[A, B]
                      ]),
        maplist(body(Less, Callees, Variables), Parts)
    ).

call_to(Predicates, Variables, Openness, Goal) :-
    random_member(Name/Arity, Predicates),
    length(Arguments, Arity),
    maplist(term(Variables, Openness), Arguments),
    Goal =.. [Name|Arguments].

term(Variables, Openness, Term) :-
    (   maybe(Openness)
    ->  random_member(Term, Variables)
    ;   maybe(0.85)
    ->  random_member(Term, [a, a, b, 1, 2])
    ;   term(Variables, 0.5, Inner),
        Term = s(Inner)
    ).
