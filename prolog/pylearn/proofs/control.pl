:- module(pylearn_proofs_control,
          [ goal_form/3,                % +Module, @Goal, -Form
            list_start/1,               % @Term
            head_match/2,               % ?Tests, ?Goal
            has_cut/1,                  % @Body
            has_variable_goal/1,        % @Body
            conjuncts/2,                % @Conjunction, -Goals
            conjunction/2,              % +Goals, -Conjunction
            extended/3                  % +Closure, +Arguments, -Goal
          ]).
:- use_module(library(lists), [append/3]).

/** <module> Prolog's control constructs

Everything that walks a clause body sees it through goal_form/3, which reduces the many spellings
of control to a few forms.
*/

%!  goal_form(+Module, @Goal, -Form) is det.
%
%   Form says how Goal runs in Module. It is one of:
%
%     - true, cut, and(A, B), or(A, B), not(G) or catch(G, Catcher, Recovery)
%     - if(Arrow, If, Then, Else), where Arrow is `->` or `*->`
%     - in(Module, G), for a qualified goal
%     - call(G), for call/N, phrase/2,3 and the like: G, with its cuts kept local
%     - match(Tests), for the head of a `=>` clause as program_clause/3 writes it
%     - unknown, if what is called depends on a variable
%     - goal, for a call to any other predicate

goal_form(Module, Goal, Form) :-
    (   var(Goal)
    ->  Form = unknown
    ;   control(Goal, Found)
    ->  Form = Found
    ;   shorthand(Goal, Found),
        ( functor(Goal, call, _) ; predicate_property(Module:Goal, built_in) )
    ->  Form = Found
    ;   Form = goal
    ).

control(true, true).
control(!, cut).
control($, cut).
control((A, B), and(A, B)).
control((A ; B), Form) :-
    (   nonvar(A),
        A =.. [Arrow, If, Then],
        memberchk(Arrow, [->, *->])
    ->  Form = if(Arrow, If, Then, B)
    ;   Form = or(A, B)
    ).
control('|'(A, B), Form) :-
    control((A ; B), Form).
control((If -> Then), if(->, If, Then, fail)).
control((If *-> Then), if(*->, If, Then, fail)).
control(\+ Goal, not(Goal)).
control(catch(Goal, Catcher, Recovery), catch(Goal, Catcher, Recovery)).
control(Module:Goal, Form) :-
    (   Module == pylearn_proofs_control
    ->  Goal = matches(Tests),
        Form = match(Tests)
    ;   atom(Module)
    ->  Form = in(Module, Goal)
    ;   Form = unknown
    ).

shorthand(once(Goal), if(->, call(Goal), true, fail)).
shorthand(ignore(Goal), if(->, call(Goal), true, true)).
shorthand(not(Goal), not(call(Goal))).
shorthand(phrase(Body, List), Form) :-
    shorthand(phrase(Body, List, []), Form).
shorthand(phrase(Body, List, Rest), Form) :-
    (   callable(Body),
        list_start(List),
        list_start(Rest),
        catch(dcg_translate_rule((start --> Body), (start(S0, S) :- Goal)), error(_, _), fail)
    ->  S0-S = List-Rest,
        Form = call(Goal)
    ;   Form = unknown
    ).
shorthand(Call, Form) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Arguments]),
    (   extended(Closure, Arguments, Goal)
    ->  Form = call(Goal)
    ;   Form = unknown
    ).

%!  list_start(@Term) is semidet.
%
%   phrase/3 accepts Term as a list.

list_start(Term) :-
    \+ ( Term \= [], Term \= [_|_] ).

%!  head_match(?Tests, ?Goal) is semidet.
%
%   Goal runs Tests, and is known by its form to stand for the head of a `=>` clause.

head_match(Tests, pylearn_proofs_control:matches(Tests)).

:- public matches/1.

matches(Tests) :-
    call(Tests).

%!  extended(+Closure, +Arguments:list, -Goal) is semidet.
%
%   Goal is Closure with Arguments added, as by call/N. Fails if Closure cannot be called yet.

extended(Closure, Arguments, Goal) :-
    callable(Closure),
    (   Closure = Module:Plain
    ->  atom(Module),
        Goal = Module:Inner,
        extended(Plain, Arguments, Inner)
    ;   Arguments == []
    ->  Goal = Closure
    ;   Closure =.. Parts0,
        append(Parts0, Arguments, Parts),
        Goal =.. Parts
    ).

%!  has_cut(@Body) is semidet.
%
%   Body holds a cut that would commit the clause around it.

has_cut(Body) :-
    nonvar(Body),
    control(Body, Form),
    (   Form == cut
    ->  true
    ;   transparent_part(Form, Part),
        has_cut(Part)
    ),
    !.

transparent_part(and(A, _), A).
transparent_part(and(_, B), B).
transparent_part(or(A, _), A).
transparent_part(or(_, B), B).
transparent_part(if(_, _, Then, _), Then).
transparent_part(if(_, _, _, Else), Else).
transparent_part(in(_, Goal), Goal).

%!  has_variable_goal(@Body) is semidet.
%
%   A variable stands for a goal in Body, so that a later binding could change its control.

has_variable_goal(Body) :-
    (   var(Body)
    ->  true
    ;   control(Body, Form),
        (   transparent_part(Form, Part)
        ;   Form = if(_, Part, _, _)
        ),
        has_variable_goal(Part)
    ->  true
    ).

%!  conjuncts(@Conjunction, -Goals:list) is det.
%
%   The goals of a conjunction, however it is nested, without `true`.

conjuncts(Conjunction, Goals) :-
    phrase(conjuncts(Conjunction), Goals).

conjuncts(Goal) -->
    (   { var(Goal) }
    ->  [call(Goal)]
    ;   { Goal = (A, B) }
    ->  conjuncts(A),
        conjuncts(B)
    ;   { Goal == true }
    ->  []
    ;   [Goal]
    ).

%!  conjunction(+Goals:list, -Conjunction) is det.

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).
