% Solves an equation in x by rewriting it until x stands alone, trying short derivations first.

solve(Equation, Value) :-
    between(0, 8, Steps),
    rewrites(Steps, Equation, x = Expression),
    constant(Expression),
    Value is Expression.

rewrites(0, Equation, Equation).
rewrites(Steps, Equation, Final) :-
    Steps > 0,
    rewrite(Equation, Next),
    Left is Steps - 1,
    rewrites(Left, Next, Final).

rewrite(A + B = C, A = C - B) :- constant(B).
rewrite(A + B = C, B = C - A) :- constant(A).
rewrite(A - B = C, A = C + B) :- constant(B).
rewrite(A - B = C, B = A - C) :- constant(A).
rewrite(A * B = C, A = C / B) :- constant(B), B =\= 0.
rewrite(A * B = C, B = C / A) :- constant(A), A =\= 0.
rewrite(A / B = C, A = C * B) :- constant(B), B =\= 0.
rewrite(A = B, B = A) :- constant(A).

constant(N) :- number(N).
constant(A + B) :- constant(A), constant(B).
constant(A - B) :- constant(A), constant(B).
constant(A * B) :- constant(A), constant(B).
constant(A / B) :- constant(A), constant(B).
