:- module(pylearn_abn_transforms,
          [ transform/3                 % +Matrix, +Vector, -Image
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The I and J transforms

Each is a Kronecker power of a 2x2 matrix, so it is applied as the fast Fourier transform is: one
pass of butterflies for each atom, in O(n 2^n).

| Matrix         | From                        | To                          |
|----------------|-----------------------------|-----------------------------|
| `j`            | probabilities of quanta     | probabilities of conjuncts  |
| `i`            | probabilities of conjuncts  | probabilities of quanta     |
| `j_transposed` | coefficients of conjuncts   | the sum's value in quanta   |
| `i_transposed` | a function's value in quanta| coefficients of conjuncts   |
*/

%!  transform(+Matrix, +Vector:list(number), -Image:list(number)) is det.
%
%   Vector has 2^n numbers.
%
%       ?- transform(j, [1r10, 2r10, 3r10, 4r10], Conjuncts).
%       Conjuncts = [1, 3r5, 7r10, 2r5].

transform(Matrix, Vector, Image) :-
    length(Vector, Size),
    (   popcount(Size) =:= 1
    ->  passes(Size, Matrix, Vector, Image)
    ;   throw(error(pylearn(input(vector_size(Size))), _))
    ).

% A pass combines along the lowest bit of the index and makes it the highest, so after a pass for
% each bit the indices are as they were.
passes(1, _, Vector, Image) :-
    !,
    Image = Vector.
passes(Size, Matrix, Vector, Image) :-
    pass(Vector, Matrix, Next, Upper, Upper),
    Half is Size >> 1,
    passes(Half, Matrix, Next, Image).

pass([], _, Tail, Tail, []).
pass([A, B|Vector], Matrix, [C|Lower], Tail, [D|Upper]) :-
    butterfly(Matrix, A, B, C, D),
    pass(Vector, Matrix, Lower, Tail, Upper).

butterfly(j,            A, B, C, B) :- C is A + B.
butterfly(i,            A, B, C, B) :- C is A - B.
butterfly(j_transposed, A, B, A, D) :- D is B + A.
butterfly(i_transposed, A, B, A, D) :- D is B - A.

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(vector_size(Size)))) -->
    [ '~d probabilities are given. Give 2^n of them, for n atoms.'-[Size] ].
