:- module(pylearn_repl_rules,
          [ task_examples/3,            % +File, -Positives, -Negatives
            theory_covers/3,            % :Clauses, +Atoms, -Covered
            theory_errors/4,            % :Clauses, +File, -Missed, -Wrong
            specialise_rule/4,          % :Rule, +Literal, +File, -Specialised
            generalise_rule/2,          % +Rule, -Generalised
            simplify_theory/2           % +Clauses, -Simplified
          ]).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/3, member/2, select/3]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- autoload('../engine/reading', [read_clauses/3]).
:- autoload('../rules/guard', [negation/2]).
:- autoload('../rules/theory', [theory_proves/2, with_theory/5]).
:- autoload('../subsumption', [clause_literals/3, clause_reduction/2, most_general_clauses/2]).

/** <module> First-order rules at the toplevel

The steps of rule learning, to take by hand. A theory is a list of clauses for one predicate, and
runs beside the background in the calling module. Files of examples are read as data.
*/

:- meta_predicate
    theory_covers(:, +, -),
    theory_errors(:, +, -, -),
    specialise_rule(:, +, +, -).

:- multifile pylearn_help:topic/3.

pylearn_help:topic(rules, 'task_examples(File, Pos, Neg)', 'Read pos/1 and neg/1 examples.').
pylearn_help:topic(rules, 'theory_covers(Clauses, Atoms, Covered)', 'The atoms that they prove.').
pylearn_help:topic(rules, 'theory_errors(Clauses, File, Missed, Wrong)',
                   'The positives that clauses miss, and the negatives that they prove.').
pylearn_help:topic(rules, 'specialise_rule(Rule, Literal, File, New)',
                   'Add a literal, if that shuts out a negative and keeps a positive.').
pylearn_help:topic(rules, 'generalise_rule(Rule, New)', 'Drop a literal; each in turn.').
pylearn_help:topic(rules, 'simplify_theory(Clauses, New)', 'Drop redundant literals and clauses.').

%!  task_examples(+File, -Positives:list, -Negatives:list) is det.
%
%   The atoms that File gives as `pos(Atom)` and as `neg(Atom)`.

task_examples(File, Positives, Negatives) :-
    read_clauses(File, Clauses, []),
    findall(Atom, member(clause(pos(Atom), _), Clauses), Positives),
    findall(Atom, member(clause(neg(Atom), _), Clauses), Negatives).

%!  theory_covers(:Clauses:list, +Atoms:list, -Covered:list) is det.
%
%   Covered holds those of Atoms that Clauses prove.
%
%       ?- theory_covers([(mother(A, B) :- parent(A, B), female(A))], [mother(ada, dan)], C).
%       C = [mother(ada, dan)].
%
%   @error pylearn(limit(background_loops(Goal, Limit))) if a background goal does not end.

theory_covers(Module:Clauses, Atoms, Covered) :-
    must_be(list, Clauses),
    must_be(list, Atoms),
    maplist(as_rule, Clauses, Rules),
    with_theory(Module, 2 000 000, Rules, Theory,
                findall(Atom, (member(Atom, Atoms), theory_proves(Theory, Atom)), Found)),
    Covered = Found.

as_rule(Clause, Rule) :-
    (   Clause = (_ :- _)
    ->  Rule = Clause
    ;   Rule = (Clause :- true)
    ).

%!  theory_errors(:Clauses:list, +File, -Missed:list, -Wrong:list) is det.
%
%   Missed holds the positives of File that Clauses do not prove, and Wrong the negatives they do.

theory_errors(Theory, File, Missed, Wrong) :-
    task_examples(File, Positives, Negatives),
    theory_covers(Theory, Positives, Proved),
    sort(Positives, Wanted),
    sort(Proved, Found),
    ord_subtract(Wanted, Found, Missed),
    theory_covers(Theory, Negatives, Wrong).

%!  specialise_rule(:Rule, +Literal, +File, -Specialised) is semidet.
%
%   Specialised is Rule with Literal added. Fails unless it proves fewer of the negatives in File,
%   and still some of the positives.

specialise_rule(Module:Rule, Literal, File, Specialised) :-
    clause_literals(Rule, Head, Literals),
    append(Literals, [Literal], Longer),
    clause_literals(Specialised, Head, Longer),
    task_examples(File, Positives, Negatives),
    theory_covers(Module:[Specialised], Positives, [_|_]),
    theory_covers(Module:[Rule], Negatives, Before),
    theory_covers(Module:[Specialised], Before, After),
    After \== Before.

%!  generalise_rule(+Rule, -Generalised) is nondet.
%
%   Generalised is Rule without one of its literals.

generalise_rule(Rule, Generalised) :-
    clause_literals(Rule, Head, Literals),
    select(_, Literals, Fewer),
    clause_literals(Generalised, Head, Fewer).

%!  simplify_theory(+Clauses:list, -Simplified:list) is det.
%
%   Drop the literals and clauses that theta-subsumption shows to be redundant. Clauses with a
%   negation stay as they are, because subsumption says nothing sure about them.

simplify_theory(Clauses, Simplified) :-
    partition(has_negation, Clauses, Negating, Definite),
    maplist(clause_reduction, Definite, Reduced),
    most_general_clauses(Reduced, Kept),
    append(Kept, Negating, Simplified).

has_negation(Clause) :-
    clause_literals(Clause, _, Literals),
    member(Literal, Literals),
    negation(Literal, _),
    !.
