:- module(pylearn_ebl_paths,
          [ resolvent/4,                % +Goal, ?Ref, -Entry, -Clause
            earlier_cuts/3,             % +Goal, +Ref, -Refs
            committed/4,                % +Body, ?Proof, -Fixed, -Rest
            first_answer/2,             % +Condition, -Goals
            seen_from/3                 % +Top, +Goal, -Literal
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../proofs/control', [conjunction/2, conjuncts/2, goal_form/3, has_cut/1]).
:- use_module('../proofs/program', [most_general/2, program_clause/3]).
:- use_module(builtins, [simple_test/1]).
:- use_module(traits, [cutting_clauses/2]).

/** <module> One way through a predicate, written without cuts

Prolog answers a goal from a clause when no earlier clause reached its cut, the head unifies, and
the body succeeds, with only the first answer of whatever stands before a cut. These predicates
spell that out as plain goals, which give the clause's answers for any call.
*/

%!  resolvent(+Goal, ?Ref, -Entry:list, -Clause) is nondet.
%
%   Clause is a fresh `Head :- Body` for the clause Ref of Goal, which is qualified with its home
%   module. Prolog runs Body exactly when the goals in Entry succeed. Goal is not bound.

resolvent(Goal, Ref, Entry, (Head :- Body)) :-
    most_general(Goal, Home:Head),
    program_clause(Home:Head, Body, Ref),
    earlier_cuts(Goal, Ref, Earlier),
    maplist(not_cut_off(Goal), Earlier, Exclusions),
    head_equations(Goal, Head, Equations),
    append(Exclusions, Equations, Entry).

%!  earlier_cuts(+Goal, +Ref, -Refs:list) is det.
%
%   Refs are the clauses that could cut off the clause Ref of Goal's predicate.

earlier_cuts(Goal, Ref, Refs) :-
    cutting_clauses(Goal, Cutting),
    findall(Earlier,
            ( Cutting \== [],
              nth_clause(_, Number, Ref),
              member(Before-Earlier, Cutting),
              Before < Number
            ),
            Refs).

not_cut_off(Goal, Ref, \+ Guard) :-
    most_general(Goal, Home:Head),
    once(program_clause(Home:Head, Body, Ref)),
    head_equations(Goal, Head, Equations),
    reaching_cut(Home, Body, Reach),
    append(Equations, [Reach], Goals),
    conjunction(Goals, Guard).

% A variable that is new in the head can simply become the argument. That is how a closure reaches
% the call/N in the body.
head_equations(_:Goal, Head, Equations) :-
    Goal =.. [_|Arguments],
    Head =.. [_|Parameters],
    term_variables(Head, New),
    head_equations(Arguments, Parameters, New, Equations).

head_equations([], [], _, []).
head_equations([Argument|Arguments], [Parameter|Parameters], New0, Equations) :-
    (   New0 = [First|New],
        First == Parameter
    ->  Parameter = Argument,
        Equations = More
    ;   term_variables(Parameter, Used),
        without_leading(New0, Used, New),
        Equations = [Argument = Parameter|More]
    ),
    head_equations(Arguments, Parameters, New, More).

without_leading(Variables, Used, Rest) :-
    (   Variables = [First|Others],
        member(Variable, Used),
        Variable == First
    ->  without_leading(Others, Used, Rest)
    ;   Rest = Variables
    ).

% Reach succeeds exactly when running Body would execute one of its cuts.
reaching_cut(Module, Body, Reach) :-
    (   has_cut(Body)
    ->  goal_form(Module, Body, Form),
        form_reaching_cut(Form, Module, Reach)
    ;   Reach = fail
    ).

form_reaching_cut(cut, _, true).
form_reaching_cut(in(Module, Goal), _, Module:Reach) :-
    reaching_cut(Module, Goal, Reach).
form_reaching_cut(or(A, B), Module, ((ReachA, true) ; ReachB)) :-
    maplist(reaching_cut(Module), [A, B], [ReachA, ReachB]).
form_reaching_cut(if(Arrow, If, Then, Else), Module, (Taken ; ReachElse)) :-
    maplist(reaching_cut(Module), [Then, Else], [ReachThen, ReachElse]),
    Taken =.. [Arrow, If, ReachThen].
form_reaching_cut(and(A, B), Module, Reach) :-
    maplist(reaching_cut(Module), [A, B], [ReachA, ReachB]),
    (   ReachA == fail
    ->  Reach = (A, ReachB)
    ;   ( ReachA == true ; ReachB == fail )
    ->  Reach = ReachA
    ;   Reach = (ReachA, true ; A, ReachB)
    ).

%!  committed(+Body, ?Proof, -Fixed:list, -Rest:list) is det.
%
%   Split Body after its last cut. Fixed has no cut outside a call, and has the answers of the part
%   up to there. Rest holds `Goal-Proof` for each later goal.

committed(Body, Proof, Fixed, Rest) :-
    phrase(proved_goals(Body, Proof), Pairs),
    (   has_cut(Body),
        append(Before, [Last-_|Rest], Pairs),
        has_cut(Last),
        \+ ( member(Later-_, Rest), has_cut(Later) )
    ->  pairs_keys(Before, Goals),
        conjunction(Goals, Guard),
        (   atom(Last)
        ->  first_answer(Guard, Fixed)
        ;   Fixed = [call((Guard, Last))]
        )
    ;   Fixed-Rest = []-Pairs
    ).

proved_goals(Body, Proof) -->
    (   { nonvar(Body), Body = (A, B) }
    ->  { Proof = (ProofA, ProofB) },
        proved_goals(A, ProofA),
        proved_goals(B, ProofB)
    ;   [Body-Proof]
    ).

%!  first_answer(+Condition, -Goals:list) is det.
%
%   Goals give only the first answer of Condition. Leading tests need no once/1.

first_answer(Condition, Goals) :-
    conjuncts(Condition, All),
    phrase(first_answer(All), Goals).

first_answer([]) --> [].
first_answer([Goal|Goals]) -->
    (   { Goal == ! }
    ->  first_answer(Goals)
    ;   { simple_test(Goal) ; Goal = (\+ _) ; goal_form(system, Goal, match(_)) }
    ->  [Goal],
        first_answer(Goals)
    ;   { [Goal|Goals] = [call(Search)] -> true ; conjunction([Goal|Goals], Search) },
        [once(Search)]
    ).

%!  seen_from(+Top:atom, +Goal, -Literal) is det.
%
%   Literal, called in the module Top, is the qualified Goal. It names a module only if it must.

seen_from(Top, Module:Goal, Literal) :-
    goal_form(Module, Goal, Form),
    (   Form = match(Tests)
    ->  Literal = Tests
    ;   Form = and(A, B)
    ->  seen_from(Top, Module:A, LiteralA),
        seen_from(Top, Module:B, LiteralB),
        conjuncts((LiteralA, LiteralB), Literals),
        conjunction(Literals, Literal)
    ;   nonvar(Goal),
        Goal =.. [Name, Inner],
        memberchk(Name, [\+, once]),
        \+ has_cut(Inner)
    ->  seen_from(Top, Module:Inner, InnerLiteral),
        Literal =.. [Name, InnerLiteral]
    ;   Form = in(Home, Plain)
    ->  seen_from(Top, Home:Plain, Literal)
    ;   ( Module == Top ; Form == true ; Form == goal, same_meaning(Top, Module, Goal) )
    ->  Literal = Goal
    ;   Literal = Module:Goal
    ).

same_meaning(Top, Module, Goal) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    predicate_property(Top:Goal, implementation_module(Home)),
    \+ predicate_property(Module:Goal, transparent).
