:- module(pylearn_proofs_source,
          [ stored_clause/3,            % +Goal, -Body, ?Ref
            written_clause/3            % +Ref, -Clause, -Names
          ]).
:- use_module(library(lists), [nth1/3]).

/** <module> Clauses as their author wrote them

With the flag `optimise_unify`, SWI-Prolog moves a clause's leading unifications into its head, and
clause/3 then loses bindings: `p(X, Y) :- X = a, Y == X` comes back as `p(a, Y) :- Y == _`. So
loading this module turns the flag off, and such clauses of files that were loaded earlier are
read again from their source. The source also gives the names of variables.
*/

:- dynamic optimised/2.                 % File, LoadCount

stop_optimising :-
    forall(( current_prolog_flag(optimise_unify, true),
             source_file(File),
             source_file_property(File, load_count(Count))
           ),
           assertz(optimised(File, Count))),
    set_prolog_flag(optimise_unify, false).

:- initialization(stop_optimising).

%!  stored_clause(+Goal, -Body, ?Ref) is nondet.
%
%   As clause/3, whether or not the clause was optimised.

stored_clause(Goal, Body, Ref) :-
    (   predicate_property(Goal, file(File)),
        optimised(File, Count),
        source_file_property(File, load_count(Count)),
        source_file_property(File, modified(Time)),
        catch(time_file(File, Time), error(_, _), fail),
        \+ predicate_property(Goal, number_of_rules(0))
    ->  strip_module(Goal, Module, Head),
        copy_term_nat(Head, Probe),
        clause(Module:Probe, _, Ref),
        (   written_clause(Ref, (Written :- WrittenBody), _),
            subsumes_term((_ = _, _), WrittenBody)
        ->  Head-Body = Written-WrittenBody
        ;   clause(Goal, Body, Ref)
        )
    ;   clause(Goal, Body, Ref)
    ).

%!  written_clause(+Ref, -Clause, -Names:list) is semidet.
%
%   Clause is `Head :- Body` as it stands in the source, and Names holds `Name = Variable`.
%   It may differ from the loaded clause if the file has been edited since.

written_clause(Ref, (Head :- Body), Names) :-
    clause_property(Ref, file(File)),
    clause_property(Ref, line_count(Line)),
    exists_file(File),
    time_file(File, Modified),
    clause_property(Ref, predicate(Module:Name/Arity)),
    functor(Head, Name, Arity),
    rank_on_line(Module:Head, Ref, Line, Rank),
    index_file(File, Modified, Module),
    findall((Head :- Body)-Names, written(Line, File, Head, Body, Names), Candidates),
    nth1(Rank, Candidates, (Head :- Body)-Names).

% Several clauses of a predicate may share a line.
rank_on_line(Goal, Ref, Line, Rank) :-
    nth_clause(_, Number, Ref),
    between(1, Number, Rank),
    Before is Number - Rank,
    \+ ( nth_clause(Goal, Before, Earlier), clause_property(Earlier, line_count(Line)) ),
    !.

:- thread_local
    indexed/2,                          % File, Modified
    written/5.                          % Line, File, Head, Body, Names

index_file(File, Modified, Module) :-
    (   indexed(File, Modified)
    ->  true
    ;   retractall(indexed(File, _)),
        retractall(written(_, File, _, _, _)),
        setup_call_cleanup(open(File, read, Stream, [encoding(utf8), bom(true)]),
                           index_clauses(Stream, File, Module),
                           close(Stream)),
        assertz(indexed(File, Modified))
    ).

index_clauses(Stream, File, Module) :-
    repeat,
    read_term(Stream, Term, [ module(Module), syntax_errors(quiet),
                              variable_names(Names), term_position(Position)
                            ]),
    (   Term == end_of_file
    ->  !
    ;   stream_position_data(line_count, Position, Line),
        as_rule(Term, (Head :- Body)),
        assertz(written(Line, File, Head, Body, Names)),
        fail
    ).

as_rule(Term, Rule) :-
    (   Term = (_ --> _)
    ->  catch(dcg_translate_rule(Term, Clause), error(_, _), fail),
        as_rule(Clause, Rule)
    ;   Term = (_ :- _)
    ->  Rule = Term
    ;   Rule = (Term :- true)
    ).
