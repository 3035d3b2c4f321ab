:- module(pylearn_ebl_bindings,
          [ solve_bindings/4,           % +Module, ?Head, +Literals0, -Literals
            solve_conditions/4          % +Module, +Head, +Literals0, -Literals
          ]).
:- use_module(library(apply), [foldl/5, include/3, maplist/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../proofs/control', [conjunction/2, conjuncts/2, has_cut/1]).
:- use_module(builtins, [simple_test/1]).
:- use_module(traits, [has_trait/2]).

/** <module> Solving a rule's unifications without changing its answers

Textbook generalisation applies one substitution to the whole rule, which moves every unification
to the front. That is sound only across logical literals. So each impure literal starts a new
_stage_ of the rule. A variable first seen in the current stage is bound. One from an earlier stage
is left alone, and its unification stays in place as an `=/2` goal: even if the impure literal does
not mention it, a caller may pass the same variable twice.

While a rule is solved, its variables have the attribute `seen(Stage, Value)`. Value is `is(Term)`
once such a goal has unified the variable with Term, and `unknown` before. A scope is
`scope(Module, Stage, Lasting)`, where Lasting is false under a negation, whose bindings are undone.
*/

%!  solve_bindings(+Module, ?Head, +Literals0:list, -Literals:list) is semidet.
%
%   `Head :- Literals` has the answers that `Head :- Literals0` had. Arithmetic on constants is
%   evaluated. Fails if the literals contradict each other.

solve_bindings(Module, Head, Literals0, Literals) :-
    solve(Head, scope(Module, 0, true), Literals0, Literals).

%!  solve_conditions(+Module, +Head, +Literals0:list, -Literals:list) is semidet.
%
%   As solve_bindings/4, but the variables of Head are not bound.

solve_conditions(Module, Head, Literals0, Literals) :-
    solve(Head, scope(Module, 1, true), Literals0, Literals).

solve(Head, Scope, Literals0, Literals) :-
    mark(Head, 0),
    phrase(literals(Literals0, Scope, _), Literals),
    term_attvars(Head-Literals0-Literals, Variables),
    maplist(del_attrs, Variables).

mark(Term, Stage) :-
    term_variables(Term, Variables),
    maplist(mark_variable(Stage), Variables).

mark_variable(Stage, Variable) :-
    (   attvar(Variable)
    ->  true
    ;   put_attr(Variable, pylearn_ebl_bindings, seen(Stage, unknown))
    ).

literals([], Scope, Scope) --> [].
literals([Literal|Literals], Scope0, Scope) -->
    literal(Literal, Scope0, Scope1),
    literals(Literals, Scope1, Scope).

literal(Literal, Scope0, Scope) -->
    (   { var(Literal) }
    ->  kept(call(Literal), Scope0, Scope)
    ;   { Literal = (_, _) ; Literal == true }
    ->  { conjuncts(Literal, Literals) },
        literals(Literals, Scope0, Scope)
    ;   { Literal = (A = B) }
    ->  unified(Scope0, A, B),
        { Scope = Scope0 }
    ;   { Literal = (\+ Goal),
          Scope0 = scope(Module, _, _),
          \+ has_cut(Goal),
          \+ has_trait(Module:Goal, effect)
        }
    ->  negated(Goal, Scope0, Scope)
    ;   { evaluated(Literal, Scope0, Outcome) }
    ->  { Outcome \== fail },
        literal(Outcome, Scope0, Scope)
    ;   kept(Literal, Scope0, Scope)
    ).

kept(Literal, scope(Module, Stage0, Lasting), scope(Module, Stage, Lasting)) -->
    [Literal],
    { mark(Literal, Stage0),
      (   has_trait(Module:Literal, impure),
          ( \+ ground(Literal) ; has_trait(Module:Literal, effect) )
      ->  Stage is Stage0 + 1
      ;   Stage = Stage0
      )
    }.

% A negation whose goal cannot succeed is dropped. Its unseen variables are its own.
negated(Goal0, Scope0, Scope) -->
    { Scope0 = scope(Module, Stage, _),
      term_variables(Goal0, Variables),
      include(attvar, Variables, Shared),
      copy_term_nat(Shared-Goal0, Shared-Goal),
      Inside is Stage + 1
    },
    (   { phrase(literal(Goal, scope(Module, Inside, false), _), Literals) }
    ->  { Literals \== [],
          conjunction(Literals, Solved)
        },
        (   { Shared == [] }
        ->  [\+ Solved],
            { Scope = Scope0 }
        ;   kept(\+ Solved, Scope0, Scope)
        )
    ;   { Scope = Scope0 }
    ).

unified(Scope, Left, Right) -->
    { value(Left, A),
      value(Right, B)
    },
    (   { A == B }
    ->  []
    ;   { bindable(B, A, Scope) }
    ->  { bind(B, A) }
    ;   { bindable(A, B, Scope) }
    ->  { bind(A, B) }
    ;   { var(A) }
    ->  equation(A, B, Scope)
    ;   { var(B) }
    ->  equation(B, A, Scope)
    ;   { compound(A),
          compound(B),
          compound_name_arguments(A, Name, As),
          compound_name_arguments(B, Name, Bs)
        },
        foldl(unified(Scope), As, Bs)
    ).

value(Term, Value) :-
    (   get_attr(Term, pylearn_ebl_bindings, seen(_, is(Known)))
    ->  value(Known, Value)
    ;   Value = Term
    ).

bindable(Variable, Term, scope(_, Stage, _)) :-
    var(Variable),
    \+ ( get_attr(Variable, pylearn_ebl_bindings, seen(Since, _)), Since < Stage ),
    \+ occurs(Variable, Term).

% Also looks through known values, which are attributes.
occurs(Variable, Term) :-
    compound(Term),
    ( attvar(Variable) -> term_attvars(Term, Variables) ; term_variables(Term, Variables) ),
    contains_var(Variable, Variables).

bind(Variable, Term) :-
    (   get_attr(Variable, pylearn_ebl_bindings, seen(Stage, _))
    ->  del_attrs(Variable),
        mark(Term, Stage)
    ;   true
    ),
    Variable = Term.

equation(Variable, Term, scope(_, Stage, Lasting)) -->
    [Variable = Term],
    { mark(Variable-Term, Stage),
      (   Lasting == true,
          \+ occurs(Variable, Term)
      ->  get_attr(Variable, pylearn_ebl_bindings, seen(Since, _)),
          put_attr(Variable, pylearn_ebl_bindings, seen(Since, is(Term)))
      ;   true
      )
    }.

% Outcome is `true`, `fail` or a unification.
evaluated(Literal, scope(Module, _, _), Outcome) :-
    simple_test(Literal),
    (   Literal = (Result is Expression)
    ->  Test = (Value is Expression),
        Success = (Result = Value),
        ground(Expression)
    ;   Test-Success = Literal-true,
        decided(Literal)
    ),
    \+ has_trait(Module:Literal, effect),
    catch(( Test -> Outcome = Success ; Outcome = fail ), error(_, _), fail).

% No later binding can change the outcome of this test.
decided(Test) :-
    (   ground(Test)
    ->  true
    ;   ( Test = (A == B) ; Test = (A \== B) )
    ->  A == B
    ;   Test =.. [Type, Term],
        Type \== ground,
        nonvar(Term)
    ).
