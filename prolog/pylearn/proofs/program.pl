:- module(pylearn_proofs_program,
          [ predicate_kind/3,           % +Goal, -Home, -Kind
            made_of_facts/1,            % +Goal
            fact_body/1,                % @Body
            moded_answer/3,             % +Goal, -Open, -Optimised
            called_from/2,              % +Goal, -Head
            program_clause/3,           % +Goal, -Body, ?Ref
            clause_place/2,             % +Ref, -Place
            most_general/2              % +Goal, -General
          ]).
:- use_module(library(apply), [maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(control, [conjunction/2, head_match/2]).
:- use_module(source, [stored_clause/3]).

/** <module> The program whose goals are explained

Goals here are qualified, as `Module:Goal`. A clause is always seen as an ordinary one, whose head
is unified: a `=>` clause is rewritten as tests on the arguments, its guard and a cut.
*/

%!  predicate_kind(+Goal, -Home:atom, -Kind) is det.
%
%   Home is the module that defines Goal's predicate. Kind is one of `undefined`, `external`
%   (built in, from a library or otherwise closed), `tabled`, `dynamic`, `meta` and `static`.

predicate_kind(Goal, Home, Kind) :-
    (   predicate_property(Goal, defined)
    ->  predicate_property(Goal, implementation_module(Home)),
        strip_module(Goal, _, Head),
        once(defined_kind(Home:Head, Found)),
        Kind = Found
    ;   strip_module(Goal, Home, _),
        Kind = undefined
    ).

defined_kind(Home:_, external) :-
    module_property(Home, class(Class)),
    memberchk(Class, [system, library, development]).
defined_kind(Goal, external) :-
    predicate_property(Goal, foreign).
defined_kind(Goal, Kind) :-
    predicate_property(Goal, transparent),
    (   predicate_property(Goal, meta_predicate(_)),
        \+ predicate_property(Goal, tabled)
    ->  Kind = meta
    ;   Kind = external
    ).
defined_kind(Goal, tabled) :-
    predicate_property(Goal, tabled).
defined_kind(Goal, dynamic) :-
    predicate_property(Goal, dynamic).
defined_kind(_, static).

%!  made_of_facts(+Goal) is semidet.

made_of_facts(Goal) :-
    \+ predicate_property(Goal, ssu),
    predicate_property(Goal, number_of_rules(Rules)),
    (   Rules =:= 0
    ->  true
    ;   most_general(Goal, General),
        forall(clause(General, Body), fact_body(Body))
    ).

%!  fact_body(@Body) is semidet.
%
%   A clause that only unifies, such as the grammar rule `noun --> [cat]`, counts as a fact.

fact_body(true).
fact_body(_ = Term) :-
    nonvar(Term).

%!  moded_answer(+Goal, -Open, -Optimised) is semidet.
%
%   Goal's predicate has mode-directed tabling. Open is Goal with fresh variables for the arguments
%   that the table optimises, and Optimised is `Theirs-Goals`: their values in Open and in Goal.

moded_answer(Home:Head, Home:Open, OpenValues-Values) :-
    predicate_property(Home:Head, tabled),
    '$tbl_trienode'(Unmoded),
    Home:'$table_mode'(Head, Key, Values),
    Values \== Unmoded,
    most_general(Home:Head, _:Open),
    Home:'$table_mode'(Open, Key, OpenValues),
    !.

%!  most_general(+Goal, -General) is det.
%
%   General calls the same predicate as Goal, with fresh variables for arguments.

most_general(Module:Head, Module:General) :-
    (   compound(Head)
    ->  compound_name_arity(Head, Name, Arity),
        compound_name_arity(General, Name, Arity)
    ;   General = Head
    ).

%!  called_from(+Goal, -Head) is det.
%
%   Head is what Goal's clauses receive: its meta-arguments carry the calling module.

called_from(Module:Head, Qualified) :-
    (   predicate_property(Module:Head, meta_predicate(Declaration))
    ->  Head =.. [Name|Arguments0],
        Declaration =.. [_|Modes],
        maplist(meta_argument(Module), Modes, Arguments0, Arguments),
        Qualified =.. [Name|Arguments]
    ;   Qualified = Head
    ).

meta_argument(Module, Mode, Argument, Qualified) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) )
    ->  strip_module(Module:Argument, Inner, Plain),
        Qualified = Inner:Plain
    ;   Qualified = Argument
    ).

%!  program_clause(+Goal, -Body, ?Ref) is nondet.
%
%   As clause/3, for a Goal qualified with its home module. `p(a), G => B` is given as
%   `p(X) :- X == a, G, !, B`, with the tests of the head wrapped by head_match/2.

program_clause(Goal, Body, Ref) :-
    (   predicate_property(Goal, ssu)
    ->  most_general(Goal, General),
        clause(General, _, Ref),
        rule(General, Rule, Ref),
        strip_module(Goal, _, Head),
        matching_body(Rule, Head, Body)
    ;   stored_clause(Goal, Body, Ref)
    ).

matching_body((Left => Right), Head, (Match, Guard, !, Right)) :-
    (   Left = (Qualified, Guard)
    ->  true
    ;   Left-true = Qualified-Guard
    ),
    strip_module(Qualified, _, Pattern),
    phrase(match_arguments(Pattern, Head, [], _), Tests),
    conjunction(Tests, Conjunction),
    head_match(Conjunction, Match).

match_arguments(Pattern, Term, Seen0, Seen) -->
    { Pattern =.. [_|Patterns],
      Term =.. [_|Terms]
    },
    match_each(Patterns, Terms, Seen0, Seen).

match_each([], [], Seen, Seen) --> [].
match_each([Pattern|Patterns], [Term|Terms], Seen0, Seen) -->
    match(Pattern, Term, Seen0, Seen1),
    match_each(Patterns, Terms, Seen1, Seen).

% Seen holds the pattern's variables that already stand for a part of the goal.
match(Pattern, Term, Seen0, Seen) -->
    (   { ground(Pattern)
        ; member(Earlier, Seen0), same_term(Earlier, Pattern)
        }
    ->  [Term == Pattern],
        { Seen = Seen0 }
    ;   { var(Pattern) }
    ->  { Pattern = Term,
          Seen = [Term|Seen0]
        }
    ;   { most_general(_:Pattern, _:Shape) },
        [nonvar(Term), Term = Shape],
        match_arguments(Pattern, Shape, Seen0, Seen)
    ).

%!  clause_place(+Ref, -Place) is det.
%
%   Place is `File:Line`, or `none` for a clause that was asserted.

clause_place(Ref, Place) :-
    (   clause_property(Ref, file(File)),
        clause_property(Ref, line_count(Line))
    ->  Place = File:Line
    ;   Place = none
    ).
