:- module(pylearn_subsumption,
          [ theta_subsumes/2,           % @General, @Specific
            theta_equivalent/2,         % @Clause1, @Clause2
            clause_reduction/2,         % +Clause, -Reduced
            clause_lgg/3,               % @Clause1, @Clause2, -Lgg
            relative_lgg/4,             % +Facts, +Example1, +Example2, -Lgg
            subsumes_relative/2,        % :General, @Specific
            most_general_clauses/2,     % +Clauses, -General
            clause_literals/3           % ?Clause, ?Head, ?Body
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(matcher, [match_facts/3]).
:- autoload(library(terms), [term_subsumer/3]).
:- autoload('subsumption/derivation', [derivable/3]).

:- meta_predicate subsumes_relative(:, +).

/** <module> The generality of clauses

A clause is `Head :- Body` or a fact. Its body is read as a set of literals, so their order does
not matter. Clauses are compared apart, even if they share variables, and nothing here binds a
variable of its input.
*/

%!  theta_subsumes(@General, @Specific) is semidet.
%
%   Some substitution turns General's head into Specific's, and its body into a subset of
%   Specific's. General then covers all that Specific covers.
%
%       ?- theta_subsumes((p(X) :- q(X, Y), q(Y, X)), (p(a) :- q(a, a))).
%       true.

theta_subsumes(General, Specific) :-
    \+ \+ ( copied_literals(General, Head, Pattern),
            skolemised(Specific, Head, Facts),
            match_facts(Pattern, Facts, [])
          ).

copied_literals(Clause, Head, Body) :-
    copy_term_nat(Clause, Copy),
    clause_literals(Copy, Head, Body).

skolemised(Clause, Head, Body) :-
    copied_literals(Clause, Head0, Body),
    numbervars(Head0-Body, 0, _, [functor_name('$skolem')]),
    Head = Head0.

%!  theta_equivalent(@Clause1, @Clause2) is semidet.
%
%   Each clause subsumes the other.

theta_equivalent(Clause1, Clause2) :-
    theta_subsumes(Clause1, Clause2),
    theta_subsumes(Clause2, Clause1).

%!  clause_reduction(+Clause, -Reduced) is det.
%
%   Reduced is a smallest equivalent part of Clause (Plotkin's reduction). It shares Clause's
%   variables and keeps its order; of two literals that say the same, the earlier stays.
%
%       ?- clause_reduction((p(X) :- q(X, Y), q(X, a)), Reduced).
%       Reduced = (p(X) :- q(X, a)).

clause_reduction(Clause, Reduced) :-
    clause_literals(Clause, Head, Body),
    list_to_set(Body, Literals),
    reverse(Literals, LastFirst),
    foldl(drop_if_redundant(Head), LastFirst, Literals, Needed),
    clause_literals(Reduced0, Head, Needed),
    Reduced = Reduced0.

drop_if_redundant(Head, Literal, Literals, Kept) :-
    exclude(==(Literal), Literals, Rest),
    clause_literals(Whole, Head, Literals),
    clause_literals(Part, Head, Rest),
    (   theta_subsumes(Whole, Part)
    ->  Kept = Rest
    ;   Kept = Literals
    ).

%!  clause_lgg(@Clause1, @Clause2, -Lgg) is semidet.
%
%   Lgg is the least general clause that subsumes both, reduced. Fails if their heads belong to
%   different predicates.
%
%       ?- clause_lgg((p(a) :- q(a, b), r(b)), (p(c) :- q(c, d)), Lgg).
%       Lgg = (p(_A) :- q(_A, _)).

clause_lgg(Clause1, Clause2, Lgg) :-
    plain_lgg(Clause1, Clause2, Plain),
    clause_reduction(Plain, Lgg).

% Generalising all compatible pairs as one term gives each pair of subterms one variable.
plain_lgg(Clause1, Clause2, Lgg) :-
    copied_literals(Clause1, Head1, Body1),
    copied_literals(Clause2, Head2, Body2),
    compatible(Head1, Head2),
    numbervars(Head1-Body1, 0, _, [functor_name('$left')]),
    numbervars(Head2-Body2, 0, _, [functor_name('$right')]),
    findall(Literal1-Literal2,
            ( member(Literal1, Body1),
              member(Literal2, Body2),
              compatible(Literal1, Literal2)
            ),
            Pairs),
    pairs_keys_values([Head1-Head2|Pairs], Left, Right),
    term_subsumer(Left, Right, General),
    General = [Head|Body],
    clause_literals(Lgg, Head, Body).

compatible(\+ Literal1, Other) :-
    !,
    Other = (\+ Literal2),
    compatible(Literal1, Literal2).
compatible(Literal1, Literal2) :-
    functor(Literal1, Name, Arity),
    functor(Literal2, Name, Arity).

%!  relative_lgg(+Facts:list, +Example1, +Example2, -Lgg) is semidet.
%
%   Lgg is the least general clause that yields both examples from the ground Facts, reduced, and
%   without the literals that Facts satisfy whatever the head is.

relative_lgg(Facts, Example1, Example2, Lgg) :-
    must_be(list(ground), Facts),
    clause_literals(Clause1, Example1, Facts),
    clause_literals(Clause2, Example2, Facts),
    clause_lgg(Clause1, Clause2, Whole),
    clause_literals(Whole, Head, Body),
    exclude(ground, Body, Open),
    clause_literals(Lgg0, Head, Open),
    Lgg = Lgg0.

%!  subsumes_relative(:General, @Specific) is semidet.
%
%   General covers all that Specific covers, given the predicates of the calling module (Buntine's
%   generalised subsumption): with Specific's body assumed, General derives Specific's head.
%
%       parent(X, Y) :- mother(X, Y).
%
%       ?- subsumes_relative((carer(X) :- parent(X, _)), (carer(X) :- mother(X, _))).
%       true.
%
%   @error pylearn(limit(derivation(Inferences))) if the search does not end.

subsumes_relative(Module:General, Specific) :-
    \+ \+ ( copied_literals(General, Head, Goals),
            skolemised(Specific, Head, Assumed),
            derivable(Module, Assumed, Goals)
          ).

%!  most_general_clauses(+Clauses:list, -General:list) is det.
%
%   Clauses without those that another subsumes. Of equivalent clauses, the first stays.

most_general_clauses(Clauses, General) :-
    foldl(add_unless_subsumed, Clauses, [], General0),
    General = General0.

add_unless_subsumed(Clause, Kept0, Kept) :-
    (   member(Earlier, Kept0),
        theta_subsumes(Earlier, Clause)
    ->  Kept = Kept0
    ;   exclude(theta_subsumes(Clause), Kept0, Others),
        append(Others, [Clause], Kept)
    ).

%!  clause_literals(+Clause, -Head, -Body:list) is det.
%!  clause_literals(-Clause, +Head, +Body:list) is det.
%
%   Body lists the literals of Clause. A fact has none.

clause_literals(Clause, Head, Body) :-
    (   nonvar(Clause)
    ->  clause_parts(Clause, Head0, Goals),
        maplist(must_be(callable), [Head0|Goals]),
        Head = Head0,
        exclude(==(true), Goals, Body)
    ;   must_be(list, Body),
        Body == []
    ->  Clause = Head
    ;   comma_list(Conjunction, Body),
        Clause = (Head :- Conjunction)
    ).

clause_parts((Head :- Conjunction), Head, Goals) :-
    !,
    must_be(callable, Conjunction),
    comma_list(Conjunction, Goals).
clause_parts(Fact, Fact, []).
