:- module(pylearn_rules_survey,
          [ background_predicates/2,    % +Module, -Predicates
            definitions/3,              % +Module, +Goals, -Definitions
            extent/4                    % +Module, +Limit, +Probe, -Extent
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(guard, [answers/4, load_libraries/1, made_of_facts/1]).

/** <module> What a background holds

The learner infers types, directions and constants from the answers of background predicates.
*/

%!  background_predicates(+Module, -Predicates:list) is det.
%
%   The predicates that a user's files define in Module or import into it, each as `[Name, Arity]`.

background_predicates(Module, Predicates) :-
    findall([Name, Arity],
            (   current_predicate(Name, Module:Goal),
                \+ sub_atom(Name, 0, _, _, $),
                \+ hook(Goal),
                users_own(Module:Goal),
                functor(Goal, Name, Arity)
            ),
            Found),
    sort(Found, Predicates).

users_own(Goal) :-
    predicate_property(Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    \+ predicate_property(Goal, meta_predicate(_)).

hook(term_expansion(_, _)).
hook(goal_expansion(_, _)).
hook(Goal) :-
    functor(Goal, Name, _),
    sub_atom(Name, _, _, 0, ' tabled').

%!  definitions(+Module, +Goals:list, -Definitions:list) is det.
%
%   How each of Goals is defined: by `facts`, by `rules`, or not at all (`none`). This also
%   readies them for being called under a limit.

definitions(Module, Goals, Definitions) :-
    findall(Module:Goal, member(Goal, Goals), Qualified),
    load_libraries(Qualified),
    findall(Definition, (member(Goal, Goals), definition(Module:Goal, Definition)), Definitions).

definition(Goal, Definition) :-
    (   \+ predicate_property(Goal, defined)
    ->  Definition = none
    ;   made_of_facts(Goal)
    ->  Definition = facts
    ;   Definition = rules
    ).

%!  extent(+Module, +Limit:integer, +Probe, -Extent) is det.
%
%   Probe is `probe(Goal, Places, Inputs, Samples)`: Goal is called with the variables in Inputs
%   bound to each list in Samples. Extent is `[Count, Symmetric, Columns]`, which gives the number
%   of answers, whether they form a symmetric relation, and the values that each of Places takes.

extent(Module, Limit, probe(Goal, Places, Inputs, Samples), [Count, Symmetric, Columns]) :-
    (   made_of_facts(Module:Goal)
    ->  Allowed is 1 << 40
    ;   Allowed = Limit
    ),
    findall(Places,
            (   member(Inputs, Samples),
                answers(Allowed, Places, Module:Goal, Answers),
                member(Places, Answers)
            ),
            Rows),
    length(Rows, Count),
    findall(Column, (member(Place, Places), column(Rows, Places, Place, Column)), Columns),
    (   Columns = [Same, Same],
        findall([B, A], member([A, B], Rows), Swapped),
        msort(Swapped, Rows)
    ->  Symmetric = true
    ;   Symmetric = false
    ).

column(Rows, Places, Place, Column) :-
    findall(Place, member(Places, Rows), Values),
    sort(Values, Column).
