:- module(pylearn_arches_export,
          [ concept_clause/4,           % +Options, +Model, +Name, -Text
            concept_program/4           % +Options, +Model, +Name, -Text
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../matcher/plan', [plan/5, plan_body/3]).
:- use_module(description, [description_literals/5, model_description/3]).
:- use_module(links, [background_statements/2]).
:- use_module(standalone, []).
:- use_module(wording, [data_text/3, model_lines/3, part_letter/2]).

/** <module> A model as a program that runs alone

The program is one clause, the background, and a copy of standalone.pl. The names of its helpers
begin with the concept's, so that several concepts can be loaded together.
*/

%!  concept_clause(+Options, +Model, +Name:atom, -Text:string) is det.
%
%   The clause for Name(+Facts), its goals in the matcher's order.

concept_clause(Options, Model, Name, Text) :-
    option(style(Style), Options),
    (   model_description(Style, Model, Description)
    ->  concept_goals(Options, Description, Name, Goals, Bindings),
        maplist(goal_text(Bindings), Goals, Lines),
        atomic_list_concat(Lines, ',\n    ', Body),
        format(string(Text), "~q(Facts) :-~n    ~w,~n    !.~n", [Name, Body])
    ;   format(string(Text), "~q(_) :-~n    fail.~n", [Name])
    ).

concept_goals(Options, Description, Name, [First|Goals], Bindings) :-
    helper(Name, scene, Index),
    First =.. [Index, Facts, Scene],
    helper(Name, holds, Holds),
    description_literals(Options, holds_literal(Holds, Scene), Description, Mapping, Literals),
    pairs_values(Mapping, Parts),
    plan(user:Literals, Scene, Parts, inf, Qualified),
    maplist(unqualified, Qualified, Plan),
    plan_body(Plan, Parts, Body),
    comma_list(Body, [true|Goals]),
    term_variables(Parts-Scene-Goals, Variables),
    append(Parts, [Scene|Outside], Variables),
    foldl(outside_binding, Outside, Others, 1, _),
    maplist(binding, Mapping, Letters),
    append(['Facts' = Facts, 'Scene' = Scene|Letters], Others, Named),
    term_singletons(Facts-[First|Goals], Lone),
    maplist(anonymous(Lone), Named, Bindings).

goal_text(Bindings, Goal, Text) :-
    (   Goal = (\+ Broken)
    ->  comma_list(Broken, Goals),
        maplist(goal_text(Bindings), Goals, Texts),
        atomic_list_concat(Texts, ', ', Listed),
        format(string(Text), "\\+ ( ~w )", [Listed])
    ;   Goal =.. [Test, X, Y],
        memberchk(Test, [\==, @<])
    ->  maplist(data_text(Bindings), [X, Y], [Left, Right]),
        format(string(Text), "~w ~w ~w", [Left, Test, Right])
    ;   data_text(Bindings, Goal, Text)
    ).

holds_literal(Holds, Scene, shape(Relation, Slots)-Parts, relation(Goal, Size)) :-
    foldl(marked, Slots, Arguments, Parts, []),
    Link =.. [Relation|Arguments],
    Goal =.. [Holds, Scene, Link],
    length(Parts, Count),
    Size is -Count.

marked(part, part(Part), [Part|Parts], Parts).
marked(value(Value), value(Value), Parts, Parts).

unqualified(step(_:Goal, Needs, Role), step(Goal, Needs, Role)).

binding(Part-Variable, Letter = Variable) :-
    part_letter(Part, Letter).

anonymous(Lone, Name0 = Variable, Name = Variable) :-
    (   member(Single, Lone),
        Single == Variable
    ->  Name = '_'
    ;   Name = Name0
    ).

outside_binding(Variable, Name = Variable, Number, Next) :-
    atom_concat('Other', Number, Name),
    Next is Number + 1.

helper(Name, Job, Helper) :-
    prefix(Name, Prefix),
    atom_concat(Prefix, Job, Helper).

% A name that needs quotes could not be pasted into the helpers' text.
prefix(Name, Prefix) :-
    atom_concat(Name, '_', Plain),
    (   format(atom(Plain), "~q", [Plain])
    ->  Prefix = Plain
    ;   Prefix = concept_
    ).

%!  concept_program(+Options, +Model, +Name:atom, -Text:string) is det.
%
%   A whole program that defines Name(+Facts).

concept_program(Options, Model, Name, Text) :-
    (   functor(Head, Name, 1),
        current_predicate(Name, system:Head),
        predicate_property(system:Head, built_in)
    ->  throw(error(pylearn(input(concept_name(Name))), _))
    ;   with_output_to(string(Text), write_program(Options, Model, Name))
    ).

write_program(Options, Model, Name) :-
    format(":- encoding(utf8).~n~n% ~q(+Facts) holds for a scene with distinct parts such that:~n",
           [Name]),
    model_lines(Options, Model, Lines),
    forall(member(Line, Lines), format("%     ~w~n", [Line])),
    concept_clause(Options, Model, Name, Clause),
    helper(Name, kind_of, KindOf),
    helper(Name, symmetric, Symmetric),
    format("~w~n:- dynamic ~q/2, ~q/1.~n", [Clause, KindOf, Symmetric]),
    option(background(Background), Options),
    background_statements(Background, Statements),
    forall(member(Statement, Statements), write_statement(Name, Statement)),
    nl,
    write_helpers(Name).

write_statement(Name, Statement) :-
    Statement =.. [Job|Arguments],
    helper(Name, Job, Helper),
    Fact =.. [Helper|Arguments],
    data_text([], Fact, Text),
    format("~w.~n", [Text]).

write_helpers(Name) :-
    module_property(pylearn_arches_standalone, file(File)),
    read_file_to_string(File, Source, [encoding(utf8)]),
    atomic_list_concat([_, Helpers], '% ----\n', Source),
    atomic_list_concat(Pieces, concept_, Helpers),
    prefix(Name, Prefix),
    atomic_list_concat(Pieces, Prefix, Renamed),
    write(Renamed).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(concept_name(Name)))) -->
    [ '~q/1 is built into Prolog. Give the concept another name.'-[Name] ].
