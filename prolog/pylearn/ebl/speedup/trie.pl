:- module(pylearn_ebl_speedup_trie,
          [ shared_prefixes/5           % +Module, +Rules, +Outputs, +Head, -Body
          ]).
:- use_module(library(apply), [maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../../proofs/program', [most_general/2]).
:- use_module('../traits', [has_trait/2]).

/** <module> Compiling rules into one decision tree

Each rule becomes a list of steps on the same variables. Unifications are taken apart, one functor
a step, so that rules share as long a prefix as they can, and a prefix runs only once.
*/

%!  shared_prefixes(+Module, +Rules:list, +Outputs:list, +Head, -Body) is det.
%
%   Body has the answers of all the Rules, which are for instances of Head. The variables of Head
%   in Outputs are usually unbound, so their values are built late, where rules part anyway.

shared_prefixes(Module, Rules, Outputs, Head, Body) :-
    term_variables(Head, Arguments),
    maplist(rule_steps(Module, Outputs, Head), Rules, Lists),
    tree(Lists, Arguments, Body).

rule_steps(Module, Outputs, Head, Rule, Steps) :-
    term_variables(Head, Arguments),
    copy_term(Head-Arguments, Pattern-Values),
    copy_term(Rule, Pattern-Literals),
    maplist(equation, Arguments, Values, Equations),
    partition(for_output(Outputs), Equations, Late, Early),
    logical_prefix(Literals, Module, Logical, Rest),
    phrase(( steps(Early, Arguments, Seen1),
             steps(Logical, Seen1, Seen2),
             whole_steps(Late, Seen2, Seen3),
             steps(Rest, Seen3, _)
           ),
           Steps).

equation(Variable, Value, Variable = Value).

for_output(Outputs, Variable = _) :-
    contains_var(Variable, Outputs).

logical_prefix(Literals, Module, Logical, Rest) :-
    append(Logical, Rest, Literals),
    (   Rest = [Next|_]
    ->  has_trait(Module:Next, impure)
    ;   true
    ),
    !.

steps([], Seen, Seen) --> [].
steps([Literal|Literals], Seen0, Seen) -->
    (   { Literal = (Variable = Term), compound(Term) }
    ->  { most_general(_:Term, _:Shape),
          Shape =.. [_|Parts],
          Term =.. [_|Values],
          maplist(equation, Parts, Values, Equations),
          append(Equations, Literals, Rest)
        },
        step(Variable = Shape, Seen0, Seen1)
    ;   step(Literal, Seen0, Seen1),
        { Rest = Literals }
    ),
    steps(Rest, Seen1, Seen).

whole_steps([], Seen, Seen) --> [].
whole_steps([Literal|Literals], Seen0, Seen) -->
    step(Literal, Seen0, Seen1),
    whole_steps(Literals, Seen1, Seen).

step(Literal, Seen0, Seen) -->
    (   { Literal = (Variable = New), var(New), \+ contains_var(New, Seen0) }
    ->  { New = Variable }
    ;   { compiles(Literal, Seen0) }
    ->  [Literal]
    ;   [call(Literal)]
    ),
    { term_variables(Seen0-Literal, Seen) }.

% The optimiser refuses arithmetic that is sure to raise an error, even where it is never reached.
:- thread_local probe/1.

compiles(Literal, Seen) :-
    current_prolog_flag(optimise, Flag),
    setup_call_cleanup(set_prolog_flag(optimise, true),
                       catch(( assertz((probe(Seen) :- Literal), Ref), erase(Ref) ),
                             error(_, _), fail),
                       set_prolog_flag(optimise, Flag)).

% Seen holds the variables of the steps so far, which all of Lists share.
tree(Lists, Seen, Body) :-
    (   Lists == []
    ->  Body = fail
    ;   memberchk([], Lists)
    ->  Body = true
    ;   Lists = [[Step|_]|_],
        partition(starts_with(Step, Seen), Lists, Sharing, Others),
        maplist(rest_after(Step), Sharing, Rests),
        term_variables(Seen-Step, More),
        tree(Rests, More, Then),
        ( Then == true -> Branch = Step ; Branch = (Step, Then) ),
        (   Others == []
        ->  Body = Branch
        ;   Body = (Branch ; Else),
            tree(Others, Seen, Else)
        )
    ).

starts_with(Step, Seen, [First|_]) :-
    Seen-First =@= Seen-Step.

rest_after(Step, [Step|Rest], Rest).
