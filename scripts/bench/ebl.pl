:- module(bench_ebl, [speedup/1, recording/0]).
:- use_module('../../prolog/pylearn/proofs/record', [prove/2]).

% The Prolog half of ebl.py. Each predicate prints a line of figures for each measurement.

% Time the goals in a file with the theory and with learned_once/1, which must agree.
speedup(File) :-
    read_file_to_terms(File, Goals, []),
    forall(member(Goal, Goals),
           (   \+ user:learned_once(Goal)
           ->  \+ user:Goal
           ;   user:learned_once(Goal),
               user:Goal
           )),
    side_by_side(each(once, Goals), each(learned_once, Goals), Before, After),
    length(Goals, Count),
    format("~e ~e~n", [Before / Count, After / Count]).

each(once, Goals) :-
    forall(member(Goal, Goals), ( once(user:Goal) -> true ; true )).
each(learned_once, Goals) :-
    abolish_all_tables,
    forall(member(Goal, Goals), ( user:learned_once(Goal) -> true ; true )).

side_by_side(First, Second, FirstSeconds, SecondSeconds) :-
    findall(A-B, ( between(1, 7, _), seconds(First, A), seconds(Second, B) ), Pairs),
    aggregate_all(min(A), member(A-_, Pairs), FirstSeconds),
    aggregate_all(min(B), member(_-B, Pairs), SecondSeconds).

seconds(Goal, Seconds) :-
    statistics(cputime, Start),
    \+ \+ Goal,
    statistics(cputime, End),
    Seconds is End - Start.

recording :-
    forall(program(Name, Goal),
           ( side_by_side(Goal, prove(Goal, _), Native, Recording),
             format("~w ~f ~f~n", [Name, Native, Recording])
           )).

program(naive_reverse, reversed(List, _)) :- numlist(1, 600, List).
program(quicksort, sorted(List, _, [])) :-
    findall(X, ( between(1, 5000, N), X is N * 7919 mod 10007 ), List).
program(queens, queens(List, [], _)) :- numlist(1, 14, List).
program(tak, tak(18, 12, 6, _)).
program(derivative, derivative(Sum, _)) :-
    numlist(1, 10000, Ns),
    foldl([N, S, S + N * x * x]>>true, Ns, x, Sum).
program(planning, user:plan(mailroom, library, archive, _)).

reversed([], []).
reversed([X|Xs], Ys) :- reversed(Xs, Zs), joined(Zs, [X], Ys).

joined([], Ys, Ys).
joined([X|Xs], Ys, [X|Zs]) :- joined(Xs, Ys, Zs).

sorted([], Rest, Rest).
sorted([X|Xs], Sorted, Rest) :-
    split(Xs, X, Low, High), sorted(Low, Sorted, [X|Middle]), sorted(High, Middle, Rest).

split([], _, [], []).
split([X|Xs], Pivot, [X|Low], High) :- X =< Pivot, !, split(Xs, Pivot, Low, High).
split([X|Xs], Pivot, Low, [X|High]) :- split(Xs, Pivot, Low, High).

queens([], Queens, Queens).
queens(Rows, Placed, Queens) :-
    select(Row, Rows, Others), safe(Placed, Row, 1), queens(Others, [Row|Placed], Queens).

safe([], _, _).
safe([Other|Others], Row, Distance) :-
    Row =\= Other + Distance, Row =\= Other - Distance,
    Next is Distance + 1, safe(Others, Row, Next).

tak(X, Y, Z, A) :-
    (   X =< Y
    ->  A = Z
    ;   X1 is X - 1, Y1 is Y - 1, Z1 is Z - 1,
        tak(X1, Y, Z, A1), tak(Y1, Z, X, A2), tak(Z1, X, Y, A3), tak(A1, A2, A3, A)
    ).

derivative(U + V, DU + DV) :- !, derivative(U, DU), derivative(V, DV).
derivative(U * V, DU * V + U * DV) :- !, derivative(U, DU), derivative(V, DV).
derivative(x, 1) :- !.
derivative(_, 0).
