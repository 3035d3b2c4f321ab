:- module(pylearn_abn_session,
          [ load_statements/4,          % +Module, +File, +Text, -Summary
            stated_formulas/2,          % +Module, -Texts
            stated_clauses/3,           % +Module, +Numbers, -Texts
            describe_formulas/2,        % +Texts, -Descriptions
            formula_tables/2,           % +Text, -Tables
            place_statements/5,         % +Module, +Slot, +Tree, +Homes, -Questions
            place_formulas/5,           % +Module, +Slot, +Texts, +Homes, -Questions
            check_weights/5,            % +Module, +Slot, +Weights, +Waived, -Verdict
            measure/5,                  % +Module, +Slot, +Weights, +Question, -Value
            check_proof/7,              % +Module, +Slot, +Stakes, +Question, +Side, +Bound, -V
            check_refutation/4,         % +Module, +Slot, +Stakes, -Verdict
            set_goals/4,                % +Module, +Slot, +Questions, -Estimates
            confirm/4                   % +Module, +Slot, +Witnesses, -Confirmed
          ]).
:- use_module(distribution, [allowed/4, probability/3]).
:- use_module(formula, [read_formula/2, formula_atoms/2, formula_text/2]).
:- use_module(goals, [goals/5, confirmed/4]).
:- use_module(network, [network/4, question/4, question_forms/3]).
:- use_module(quanta, [alphabet/2, conditional_tables/4]).
:- use_module(stakes, [refutes/2, proves/5]).
:- use_module(statements, [read_statements/4, statement_text/2]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).

/** <module> The steps that Python calls

A file's statements stay in a Module of their own, as `stated(Statements)`. So does each network
that is built from them, as `placed(Slot, Network)`; a new network replaces the one in its Slot.
The goals of the last reconciliation are `aimed(Goals)`. Results are nested lists, and formulas
cross as text.
*/

%!  load_statements(+Module, +File, +Text, -Summary:list) is det.
%
%   Summary is two lists: `[Atoms, Low, High, Line]` for each statement, and the atoms of each
%   pattern that is declared.

load_statements(Module, File, Text, [Stated, Declared]) :-
    read_statements(File, [text(Text)], Statements, Declared),
    assertz(Module:stated(Statements)),
    dynamic([Module:placed/2, Module:aimed/1]),
    maplist(summary, Statements, Stated).

summary(prob(Formula, Low, High, Line), [Atoms, Low, High, Line]) :-
    formula_atoms(Formula, Atoms).

%!  stated_formulas(+Module, -Texts:list(atom)) is det.
%
%   The formula of each statement.

stated_formulas(Module, Texts) :-
    Module:stated(Statements),
    maplist(arg(1), Statements, Formulas),
    maplist(formula_text, Formulas, Texts).

%!  stated_clauses(+Module, +Numbers:list(integer), -Texts:list(atom)) is det.
%
%   The statements with these Numbers, counted from 0, as clauses.

stated_clauses(Module, Numbers, Texts) :-
    Module:stated(Statements),
    compound_name_arguments(Array, statements, Statements),
    findall(Text,
            ( member(Number, Numbers),
              succ(Number, Position),
              arg(Position, Array, Statement),
              statement_text(Statement, Text)
            ),
            Texts).

%!  describe_formulas(+Texts:list, -Descriptions:list) is det.
%
%   Descriptions has `[Text, Atoms]` for each formula, with Text as formula_text/2 spells it.

describe_formulas(Texts, Descriptions) :-
    maplist(description, Texts, Descriptions).

description(Typed, [Text, Atoms]) :-
    read_formula(Typed, Formula),
    formula_text(Formula, Text),
    formula_atoms(Formula, Atoms).

%!  formula_tables(+Text, -Tables:list) is det.
%
%   Tables is `[Atoms, Joint, Given]`: the conditional_tables/4 of a formula over its own atoms.

formula_tables(Text, [Atoms, Joint, Given]) :-
    read_formula(Text, Formula),
    formula_atoms(Formula, Atoms),
    alphabet(Atoms, Alphabet),
    conditional_tables(Alphabet, Formula, Joint, Given).

%!  place_statements(+Module, +Slot, +Tree:list, +Homes:list, -Questions:list) is det.
%
%   Build the network/4 of Slot. Questions has the question of each statement.

place_statements(Module, Slot, Tree, Homes, Questions) :-
    Module:stated(Statements),
    network(Tree, Statements, Homes, Network),
    retractall(Module:placed(Slot, _)),
    assertz(Module:placed(Slot, Network)),
    Network = network(_, Placed),
    findall(Question, arg(_, Placed, statement(Question, _, _, _)), Questions).

%!  place_formulas(+Module, +Slot, +Texts:list, +Homes:list, -Questions:list) is det.

place_formulas(Module, Slot, Texts, Homes, Questions) :-
    once(Module:placed(Slot, Network)),
    maplist(read_formula, Texts, Formulas),
    maplist(question(Network), Formulas, Homes, Questions).

%!  check_weights(+Module, +Slot, +Weights:list, +Waived:integer, -Verdict) is det.
%!  check_proof(+Module, +Slot, +Stakes:list, +Question, +Side, +Bound, -Verdict) is det.
%!  check_refutation(+Module, +Slot, +Stakes:list, -Verdict) is det.
%
%   Verdict is `accepted` or `rejected`, by allowed/4, proves/5 and refutes/2.

check_weights(Module, Slot, Weights, Waived, Verdict) :-
    once(Module:placed(Slot, Network)),
    verdict(allowed(Network, Weights, Waived, _), Verdict).

check_proof(Module, Slot, Stakes, Question, Side, Bound, Verdict) :-
    once(Module:placed(Slot, Network)),
    question_forms(Network, Question, Forms),
    verdict(proves(Network, Stakes, Forms, Side, Bound), Verdict).

check_refutation(Module, Slot, Stakes, Verdict) :-
    once(Module:placed(Slot, Network)),
    verdict(refutes(Network, Stakes), Verdict).

verdict(Check, Verdict) :-
    (   call(Check)
    ->  Verdict = accepted
    ;   Verdict = rejected
    ).

%!  measure(+Module, +Slot, +Weights:list, +Question, -Value) is det.
%
%   Value is the probability/3 of Question if Weights meets the statements, or else `rejected`.

measure(Module, Slot, Weights, Question, Value) :-
    once(Module:placed(Slot, Network)),
    (   allowed(Network, Weights, 0, Distribution)
    ->  question_forms(Network, Question, Forms),
        probability(Distribution, Forms, Value)
    ;   Value = rejected
    ).

%!  set_goals(+Module, +Slot, +Questions:list, -Estimates:list) is det.
%!  confirm(+Module, +Slot, +Witnesses:list, -Confirmed:list) is det.
%
%   See goals/5 and confirmed/4.

set_goals(Module, Slot, Questions, Estimates) :-
    once(Module:placed(Slot, Network)),
    Module:stated(Stated),
    goals(Network, Stated, Questions, Goals, Estimates),
    retractall(Module:aimed(_)),
    assertz(Module:aimed(Goals)).

confirm(Module, Slot, Witnesses, Confirmed) :-
    once(Module:placed(Slot, Network)),
    once(Module:aimed(Goals)),
    confirmed(Network, Goals, Witnesses, Confirmed).
