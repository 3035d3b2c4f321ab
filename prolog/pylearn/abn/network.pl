:- module(pylearn_abn_network,
          [ network/4,                  % +Tree, +Statements, +Homes, -Network
            pattern/3,                  % +Network, +Number, -Pattern
            statement/3,                % +Network, +Number, -Statement
            question/4,                 % +Network, +Formula, +Home, -Question
            question_forms/3            % +Network, +Question, -Forms
          ]).
:- use_module(quanta, [alphabet/2, conditional_tables/4, linear_form/3]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, nth0/3]).
:- set_prolog_flag(optimise, true).

/** <module> Statements placed on a join tree

A network is `network(Patterns, Statements)`, two compound terms that serve as arrays. Both are
numbered from 0.

A pattern is `pattern(Width, Alphabet, Parent, Shared)`. Pattern 0 is the root, and has no atoms;
every other comes after its Parent. A pattern's first atoms are its separator, which it shares with
its parent, and its other atoms are in no earlier pattern. So its first conjuncts are its
separator's, and Shared lists their indices in the parent.

A question is `[Pattern, Joint, Given]`: the probability of one table of that pattern, given
another. A statement is `statement(Question, Forms, Low, High)`, where Forms is
`forms(Pattern, JointForm, GivenForm)`.
*/

%!  network(+Tree:list, +Statements:list, +Homes:list(integer), -Network) is semidet.
%
%   Tree has `[Parent, Separator, NewAtoms]` for each pattern after the root. Statements holds
%   `prob(Formula, Low, High, Line)`, and Homes the pattern of each. Fails unless Tree is a join
%   tree and each statement is within its home.

network(Tree, Statements, Homes, Network) :-
    Network = network(Patterns, Placed),
    maplist(pattern_atoms, [[0, [], []]|Tree], AtomLists),
    Atoms =.. [atoms|AtomLists],
    foldl(new_atoms, Tree, New, []),
    length(New, Count),
    sort(New, Distinct),
    length(Distinct, Count),
    patterns([[0, [], []]|Tree], 0, Atoms, PatternList),
    Patterns =.. [patterns|PatternList],
    maplist(placed(Network), Statements, Homes, StatementList),
    compound_name_arguments(Placed, statements, StatementList).

pattern_atoms([_, Separator, New], Atoms) :-
    append(Separator, New, Atoms).

new_atoms([_, _, New], Atoms, Tail) :-
    append(New, Tail, Atoms).

patterns([], _, _, []).
patterns([[Parent, Separator, _]|Tree], Number, Atoms, [Pattern|Patterns]) :-
    Pattern = pattern(Width, Alphabet, Parent, Shared),
    Parent < max(1, Number),
    element(Number, Atoms, Own),
    length(Own, Width),
    alphabet(Own, Alphabet),
    element(Parent, Atoms, Above),
    foldl(share(Above), Separator, [0], Shared),
    Next is Number + 1,
    patterns(Tree, Next, Atoms, Patterns).

% One more atom doubles the conjuncts: those without it, and then those with it.
share(Above, Atom, Without, Shared) :-
    once(nth0(Position, Above, Atom)),
    Bit is 1 << Position,
    maplist(plus(Bit), Without, With),
    append(Without, With, Shared).

placed(Network, prob(Formula, Low, High, _), Home, statement(Question, Forms, Low, High)) :-
    question(Network, Formula, Home, Question),
    question_forms(Network, Question, Forms).

%!  pattern(+Network, +Number:integer, -Pattern) is det.
%!  statement(+Network, +Number:integer, -Statement) is det.

pattern(network(Patterns, _), Number, Pattern) :-
    element(Number, Patterns, Pattern).

statement(network(_, Statements), Number, Statement) :-
    element(Number, Statements, Statement).

element(Number, Array, Element) :-
    Position is Number + 1,
    arg(Position, Array, Element).

%!  question(+Network, +Formula, +Home:integer, -Question) is semidet.
%
%   Fails unless the pattern Home has all the atoms of Formula.

question(Network, Formula, Home, [Home, Joint, Given]) :-
    pattern(Network, Home, pattern(_, Alphabet, _, _)),
    conditional_tables(Alphabet, Formula, Joint, Given).

%!  question_forms(+Network, +Question, -Forms) is det.

question_forms(Network, [Home, Joint, Given], forms(Home, JointForm, GivenForm)) :-
    pattern(Network, Home, pattern(Width, alphabet(True, _), _, _)),
    linear_form(Width, Joint, JointForm),
    (   Given =:= True
    ->  GivenForm = [0-1]
    ;   linear_form(Width, Given, GivenForm)
    ).
