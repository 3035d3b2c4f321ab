:- module(pylearn_rules_guard,
          [ guarded_goal/4,             % +Module, +Limit, +Goal, -Guarded
            answers/4,                  % +Limit, ?Template, :Goal, -Answers
            load_libraries/1,           % +Goals
            made_of_facts/1,            % :Goal
            negation/2                  % ?Negation, ?Goal
          ]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> Calling a background that may loop or throw

Facts and comparisons are called as they are. Any other background goal runs under a limit on
inferences. If it passes the limit or throws, the error names its predicate: it never counts as
failure.
*/

:- meta_predicate
    answers(+, ?, 0, -),
    made_of_facts(:).

%!  guarded_goal(+Module, +Limit:integer, +Goal, -Guarded) is det.
%
%   Guarded runs Goal, which may hold conjunctions and negations, in Module. Each call to a rule
%   may take Limit inferences.

guarded_goal(Module, Limit, (First, Second), (GuardedFirst, GuardedSecond)) :-
    !,
    guarded_goal(Module, Limit, First, GuardedFirst),
    guarded_goal(Module, Limit, Second, GuardedSecond).
guarded_goal(Module, Limit, Negation, \+ Guarded) :-
    negation(Negation, Goal),
    !,
    guarded_goal(Module, Limit, Goal, Guarded).
guarded_goal(Module, _, Goal, Module:Goal) :-
    (   comparison(Goal)
    ;   made_of_facts(Module:Goal)
    ),
    !.
guarded_goal(Module, Limit, Goal, pylearn_rules_guard:guarded(Limit, Module:Goal)).

%!  negation(?Negation, ?Goal) is nondet.
%
%   Negation is a way to write that Goal fails.

negation(\+ Goal, Goal).
negation(not(Goal), Goal).

comparison(_ = _).
comparison(_ \== _).
comparison(_ < _).
comparison(_ > _).
comparison(_ =< _).
comparison(_ >= _).

%!  made_of_facts(:Goal) is semidet.
%
%   True when the predicate of Goal is defined, and has no rules.

made_of_facts(Goal) :-
    predicate_property(Goal, number_of_rules(0)).

%!  load_libraries(+Goals:list) is det.
%
%   Autoload whatever Goals, each `Module:Goal`, may come to call. A limit that ran out while a
%   library was loading would leave its predicates undefined for the rest of the process.

load_libraries(Goals) :-
    findall(Predicate, (member(Goal, Goals), called(Goal, Predicate)), Predicates),
    follow_calls(Predicates, []).

follow_calls([], _).
follow_calls([Predicate|Waiting], Seen) :-
    (   memberchk(Predicate, Seen)
    ->  follow_calls(Waiting, Seen)
    ;   Predicate = Module:Name/Arity,
        functor(Head, Name, Arity),
        findall(Callee, (clause(Module:Head, Body), called(Module:Body, Callee)), Found),
        sort(Found, Callees),
        append(Callees, Waiting, Next),
        follow_calls(Next, [Predicate|Seen])
    ).

% Predicate is a user's own, has rules, and is called by Qualified or through its arguments.
called(Qualified, Predicate) :-
    strip_module(Qualified, Module, Goal),
    callable(Goal),
    Goal \= _:_,
    predicate_property(Module:Goal, defined),                   % this is what autoloads
    (   predicate_property(Module:Goal, implementation_module(Home)),
        module_property(Home, class(user)),
        predicate_property(Module:Goal, number_of_rules(Rules)),
        Rules > 0,
        functor(Goal, Name, Arity),
        Predicate = Home:Name/Arity
    ;   predicate_property(Module:Goal, meta_predicate(Declaration)),
        arg(Position, Declaration, Kind),
        arg(Position, Goal, Argument),
        argument_goal(Kind, Module:Argument, Inner),
        called(Inner, Predicate)
    ).

argument_goal(^, Goal, Goal).
argument_goal(Extra, Qualified, Module:Goal) :-
    integer(Extra),
    strip_module(Qualified, Module, Closure),
    callable(Closure),
    functor(Closure, Name, Arity, _),
    (   Extra =:= 0
    ->  Goal = Closure
    ;   Longer is Arity + Extra,
        functor(Goal, Name, Longer)
    ).

:- public guarded/2.

% All answers are found first, so that an endless supply of them meets the limit too.
guarded(Limit, Goal) :-
    (   ground(Goal)
    ->  bounded(Limit, Goal, Goal)
    ;   answers(Limit, Goal, Goal, Answers),
        member(Goal, Answers)
    ).

%!  answers(+Limit:integer, ?Template, :Goal, -Answers:list) is det.
%
%   Answers is the set of instances of Template for which Goal holds.
%
%   @error pylearn(limit(background_loops(Goal, Limit))) if Limit inferences do not suffice.
%   @error pylearn(input(background_throws(Goal, Error))) if Goal throws, or leaves a variable.

answers(Limit, Template, Goal, Answers) :-
    bounded(Limit, Goal, findall(Template, (Goal, must_be_ground(Template)), Found)),
    sort(Found, Answers).

must_be_ground(Answer) :-
    (   ground(Answer)
    ->  true
    ;   throw(error(instantiation_error, _))
    ).

bounded(Limit, Culprit, Goal) :-
    catch(call_with_inference_limit(Goal, Limit, Outcome),
          Ball,
          caught(Ball, Culprit, Limit)),
    !,
    (   Outcome == inference_limit_exceeded
    ->  blame(resource_error(inferences), Culprit, Limit)
    ;   true
    ).

caught(error(Formal, _), Culprit, Limit) :-
    !,
    blame(Formal, Culprit, Limit).
caught(Ball, _, _) :-
    memberchk(Ball, [inference_limit_exceeded, time_limit_exceeded, pylearn_unwind, unwind(_),
                     '$aborted']),
    !,
    throw(Ball).                        % a limit further out, or the user, is stopping the goal
caught(Ball, Culprit, Limit) :-
    blame(Ball, Culprit, Limit).

blame(Formal, Module:Goal, Limit) :-
    (   predicate_property(Module:Goal, file(File)),
        predicate_property(Module:Goal, line_count(Line))
    ->  Place = file(File, Line, _, _)
    ;   true
    ),
    (   Formal = resource_error(_)
    ->  throw(error(pylearn(limit(background_loops(Goal, Limit))), Place))
    ;   throw(error(pylearn(input(background_throws(Goal, Formal))), Place))
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(limit(background_loops(Goal, Limit)))) -->
    background_call(Goal),
    [ ' reached the limit of ~D inferences, so its answer is not known. If it recurses without \c
       end, fix it or table it. If it is only slow, raise max_inferences.'-[Limit]
    ].
prolog:error_message(pylearn(input(background_throws(Goal, Formal)))) -->
    background_call(Goal),
    [ ' raised ~W. Fix it, declare its directions, or leave it out of the bias.'-
      [Formal, [quoted(true), max_depth(8)]]
    ].

background_call(Goal) -->
    { functor(Goal, Name, Arity),
      copy_term(Goal, Shown),
      numbervars(Shown, 0, _, [singletons(true)])
    },
    [ 'the background predicate ~q, called as ~W,'-
      [Name/Arity, Shown, [quoted(true), numbervars(true), max_depth(8)]]
    ].
