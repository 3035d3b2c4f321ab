:- module(pylearn_concepts_program,
          [ program_concept/4           % +Module, +Table, +Classes, -Conjunctions
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../tables/check', [class_meant/3]).
:- use_module(language).
:- use_module(table, [table_coding/3, table_language/2]).

/** <module> Reading an author's predict/2 as a disjunction of conjunctions

The program runs on a row about which nothing is known, the term `'$row'`. Looking up an attribute
gives `'$cell'(Name)`, and whatever is asked of that cell joins the *path*: the conjunction of tests
under which the run got this far. Each answer thus comes with its path.

Context is `context(Module, Table)`. Most predicates take the path from Path0 to Path.
*/

max_paths(2_000).
max_inferences(30_000_000).

%!  program_concept(+Module, +Table, +Classes:list(atom), -Conjunctions:list(list)) is det.
%
%   Module:predict/2 first answers with the first of Classes exactly for the rows that one of
%   Conjunctions covers. Table says which attributes there are.
%
%   @error pylearn(input(_)) if a goal cannot be read as tests on single attributes.

program_concept(Module, Table, Classes, Conjunctions) :-
    (   current_predicate(_, Module:predict(_, _))
    ->  true
    ;   throw(error(pylearn(input(no_rules)), _))
    ),
    max_inferences(Limit),
    call_with_inference_limit(concept(context(Module, Table), Classes, Paths), Limit, Result),
    (   Result == inference_limit_exceeded
    ->  throw(error(pylearn(limit(tangled_rules)), _))
    ;   Conjunctions = Paths
    ).

% The outcomes form a decision list: each applies where no earlier one does.
concept(Context, Classes, Conjunctions) :-
    paths(Outcome, outcome(Context, Classes, Outcome), Outcomes),
    paths(Path,
          ( append(Earlier, [positive-Path0|_], Outcomes),
            findall(Other,
                    ( member(other-Other, Earlier), \+ memberchk(positive-Other, Earlier) ),
                    Others),
            foldl(avoid(Context), Others, Path0, Path)
          ),
          Paths),
    foldl(add_unless_covered(Context), Paths, [], Reversed),
    reverse(Reversed, Conjunctions).

outcome(Context, Classes, Verdict-Path) :-
    program_clause(Context, predict('$row', Class), Body, Place),
    (   committing(Body, Guard, Rest)
    ->  placed(Place, solve(Guard, Context, [], Path0)),
        (   placed(Place, solve(Rest, Context, Path0, Path)),
            verdict(Class, Classes, Verdict)
        ;   Verdict-Path = other-Path0
        )
    ;   placed(Place, solve(Body, Context, [], Path)),
        verdict(Class, Classes, Verdict)
    ).

verdict(Class, [Positive|Others], Verdict) :-
    (   \+ ground(Class)
    ->  Verdict = other
    ;   Class = '$cell'(_)
    ->  unreadable(predict('$row', Class))
    ;   class_meant(Class, [Positive|Others], Positive)
    ->  Verdict = positive
    ;   Verdict = other
    ).

paths(Template, Goal, Paths) :-
    max_paths(Most),
    findall(Template, limit(Most, Goal), Paths),
    (   length(Paths, Most)
    ->  throw(error(pylearn(limit(tangled_rules)), _))
    ;   true
    ).

add_unless_covered(Context, Path, Kept0, Kept) :-
    (   member(Wider, Kept0),
        covers(Context, Wider, Path)
    ->  Kept = Kept0
    ;   exclude(covers(Context, Path), Kept0, Others),
        Kept = [Path|Others]
    ).

covers(Context, Wider, Path) :-
    maplist(follows(Context, Path), Wider).

follows(context(_, Table), Path, Test) :-
    table_language(Table, Language),
    once(( member(Known, Path), implies(Language, Known, Test) )).

assume(context(_, Table), Test, Path0, Path) :-
    table_language(Table, Language),
    conjoin(Language, Test, Path0, Path).

% Path goes on from Path0 and parts from Other. The ways to do so exclude each other, which keeps
% the negation of a tree as small as the tree.
avoid(Context, Other, Path0, Path) :-
    (   foldl(assume(Context), Other, Path0, _)
    ->  append(Shared, [Test|_], Other),
        foldl(assume(Context), Shared, Path0, Path1),
        denial(Context, Path1, Test, Denial),
        assume(Context, Denial, Path1, Path)
    ;   Path = Path0
    ).

denial(Context, Path, Test, Denial) :-
    (   Test = (\+ Denied)
    ->  Denial = Denied
    ;   opposite(Test, Opposite),
        attribute(Test, Name),
        numeric(Context, Name),
        follows(Context, Path, known(Name))
    ->  Denial = Opposite
    ;   Denial = (\+ Test)
    ).

numeric(context(_, Table), Name) :-
    table_coding(Table, Name, numbers).

solve(Goal, Context, Path0, Path) :-
    (   var(Goal)
    ->  unreadable(Goal)
    ;   rewritten(Goal, Simpler)
    ->  solve(Simpler, Context, Path0, Path)
    ;   step(Goal, Context, Path0, Path)
    ).

rewritten(once(Goal), (Goal -> true ; fail)).
rewritten((If -> Then), (If -> Then ; fail)).
rewritten(not(Goal), \+ Goal).
rewritten(Cell \== Value, \+ Cell == Value) :- cell(Cell-Value, _).
rewritten(Cell \= Value, \+ Cell = Value) :- cell(Cell-Value, _).
rewritten(Cell =\= Value, (Cell < Value ; Cell > Value)).
rewritten(Cell =:= Value, (Cell >= Value, Cell =< Value)).
rewritten(Cell == Value, Cell = Value) :- cell(Cell-Value, _), ground(Cell-Value).
rewritten(between(Low, High, Cell), (Cell >= Low, Cell =< High)) :- cell(Cell, _).
rewritten(member(Pair, Row), memberchk(Pair, Row)) :- Row == '$row'.

step((Left, Right), Context, Path0, Path) :-
    !,
    solve(Left, Context, Path0, Path1),
    solve(Right, Context, Path1, Path).
step('$if_known'(Lookup, Then), Context, Path0, Path) :-
    !,
    (   Lookup = memberchk(Name = _, Row),
        Row == '$row',
        paths(Each, solve((Lookup, Then), Context, [], Each), [Passed]),
        exclude(==(known(Name)), Passed, Demands),
        maplist(or_missing(Context, Name), Demands, Tests)
    ->  foldl(assume(Context), Tests, Path0, Path)
    ;   solve((Lookup -> Then ; true), Context, Path0, Path)
    ).
step((If -> Then ; Else), Context, Path0, Path) :-
    !,
    (   first(If, Context, Path0, Path1),
        solve(Then, Context, Path1, Path)
    ;   solve((\+ If, Else), Context, Path0, Path)
    ).
step((Left ; Right), Context, Path0, Path) :-
    !,
    (   solve(Left, Context, Path0, Path)
    ;   solve(Right, Context, Path0, Path)
    ).
step(\+ Goal, Context, Path0, Path) :-
    !,
    paths(Each, solve(Goal, Context, Path0, Each), Paths),
    foldl(avoid(Context), Paths, Path0, Path).
step(Left = Right, Context, Path0, Path) :-
    !,
    unify(Context, Left, Right, Path0, Path).
step(memberchk(Pair, Row), Context, Path0, Path) :-
    Row == '$row',
    !,
    looked_up(Context, Pair, Name, Value),
    assume(Context, known(Name), Path0, Path1),
    unify(Context, Value, '$cell'(Name), Path1, Path).
step(Goal, Context, Path0, Path) :-
    Context = context(Module, _),
    findall(Name, cell(Goal, Name), Mentions),
    sort(Mentions, Names),
    (   Goal == !
    ->  unreadable(Goal)
    ;   sub_term(Row, Goal),
        Row == '$row'
    ->  unfold(Goal, Context, Path0, Path)
    ;   Names == []
    ->  call(Module:Goal),
        Path = Path0
    ;   Names = [Name],
        \+ numeric(Context, Name)
    ->  word_test(Context, Goal, Name, Test),
        assume(Context, Test, Path0, Path)
    ;   number_goal(Goal, Context, Path0, Path)
    ).

% Lenient passes what Test does, and a missing value too.
or_missing(Context, Name, Test, Lenient) :-
    attribute(Test, Name),
    Context = context(_, Table),
    table_language(Table, Language),
    (   Test = (\+ _)
    ->  Lenient = Test
    ;   numeric(Context, Name)
    ->  opposite(Test, Opposite),
        Lenient = (\+ Opposite)
    ;   admitted(Language, Test, Words),
        maplist(atom, Words),
        Lenient = (\+ outside(Name, Words))
    ).

% The solutions of Goal, each where no earlier one has bound it differently.
first(Goal, Context, Path0, Path) :-
    paths(Goal-Each, solve(Goal, Context, Path0, Each), Solutions),
    append(Earlier, [Solved-Path1|_], Solutions),
    findall(Other, ( member(Rival-Other, Earlier), Rival \=@= Solved ), Others),
    Goal = Solved,
    foldl(avoid(Context), Others, Path1, Path).

cell(Term, Name) :-
    sub_term(Cell, Term),
    subsumes_term('$cell'(_), Cell),
    Cell = '$cell'(Name).

looked_up(context(_, Table), Pair, Name, Value) :-
    (   Pair = (Name = Value),
        atom(Name)
    ->  (   table_coding(Table, Name, _)
        ->  true
        ;   throw(error(pylearn(input(unknown_attribute(Name))), _))
        )
    ;   unreadable(memberchk(Pair, '$row'))
    ).

unify(Context, Left, Right, Path0, Path) :-
    (   ( var(Left) ; var(Right) ; Left == Right )
    ->  Left = Right,
        Path = Path0
    ;   member('$cell'(Name)-Value, [Left-Right, Right-Left]),
        atomic(Value)
    ->  (   numeric(Context, Name)
        ->  number(Value),
            foldl(assume(Context), [Name >= Value, Name =< Value], Path0, Path)
        ;   assume(Context, Name = Value, Path0, Path)
        )
    ;   member(Unknown, [Left, Right]),
        memberchk(Unknown, ['$row', '$cell'(_)])
    ->  unreadable(Left = Right)
    ;   Left =.. [Functor|Lefts],
        Right =.. [Functor|Rights],
        foldl(unify(Context), Lefts, Rights, Path0, Path)
    ).

% Try Goal on every word there is. Those that pass may make up a kind, or one end of an order.
word_test(context(Module, Table), Goal, Name, Test) :-
    table_language(Table, Language),
    table_coding(Table, Name, words(Seen)),
    (   declared_order(Language, Name, Declared)
    ->  true
    ;   named_kinds(Language, Declared)
    ),
    append(Seen, Declared, Words),
    mapsubterms(cell_as(Word), Goal, Concrete),
    setof(Word, ( member(Word, Words), Module:Concrete ), Passing),
    (   test_of_words(Language, Name, Passing, Found)
    ->  Test = Found
    ;   Passing = [Value]
    ->  Test = (Name = Value)
    ;   Test = one_of(Name, Passing)
    ).

cell_as(Word, Cell, Word) :-
    subsumes_term('$cell'(_), Cell).

test_of_words(Language, Name, Words, Test) :-
    member(Word, Words),
    value_tests(Language, Name-Word, Tests),
    member(Test, Tests),
    admitted(Language, Test, Admitted),
    sort(Admitted, Words).

number_goal(Goal, Context, Path0, Path) :-
    (   comparison(Goal, Test)
    ->  assume(Context, Test, Path0, Path)
    ;   Goal = number(_)
    ->  Path = Path0
    ;   memberchk(Goal, [member(Cell, Values), memberchk(Cell, Values)]),
        is_list(Values)
    ->  member(Value, Values),
        unify(Context, Cell, Value, Path0, Path)
    ;   unfold(Goal, Context, Path0, Path)
    ).

comparison(Goal, Test) :-
    Goal =.. [Operator, Left, Right],
    mirrored(Operator, Mirrored),
    member(Used-'$cell'(Name)-Expression, [Operator-Left-Right, Mirrored-Right-Left]),
    ground(Name-Expression),
    \+ cell(Expression, _),
    Bound is Expression,
    Test =.. [Used, Name, Bound].

mirrored(<, >).
mirrored(>, <).
mirrored(=<, >=).
mirrored(>=, =<).

unfold(Goal, Context, Path0, Path) :-
    Context = context(Module, _),
    (   predicate_property(Module:Goal, implementation_module(Home)),
        module_property(Home, class(Class)),
        memberchk(Class, [user, temporary]),
        predicate_property(Module:Goal, number_of_clauses(_))
    ->  findall(Goal-Body-Place, program_clause(Context, Goal, Body, Place), Clauses),
        try_clauses(Clauses, Goal, Context, Path0, Path)
    ;   unreadable(Goal)
    ).

try_clauses([Goal0-Body-Place|Clauses], Goal, Context, Path0, Path) :-
    (   committing(Body, Guard, Rest)
    ->  (   Goal = Goal0,
            placed(Place, solve((Guard -> Rest), Context, Path0, Path))
        ;   solve(\+ (Goal = Goal0, Guard), Context, Path0, Path1),
            try_clauses(Clauses, Goal, Context, Path1, Path)
        )
    ;   (   Goal = Goal0,
            placed(Place, solve(Body, Context, Path0, Path))
        ;   try_clauses(Clauses, Goal, Context, Path0, Path)
        )
    ).

% The head's unification moves into the body, since a constant there tests a cell.
program_clause(context(Module, _), Goal, (Goal = Head, Body), Place) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    clause(Module:Head, Written, Reference),
    once(comma_list(Written, Goals)),
    maplist(marked(Head-Written), Goals, Marked),
    once(comma_list(Body, Marked)),
    ignore(( clause_property(Reference, file(File)),
             clause_property(Reference, line_count(Line)),
             Place = file(File, Line, _, _)
           )).

% Trees let a missing value pass a test. If the clause has no other use for that value, the two
% branches can stay one path; apart, they would double the paths at each level of the tree.
marked(Clause, Goal, Marked) :-
    (   subsumes_term((memberchk(_ = _, _) -> _ ; true), Goal),
        Goal = (Lookup -> Then ; true),
        Lookup = memberchk(_ = Value, _),
        term_variables(Then, [Only]),
        Only == Value,
        occurrences_of_var(Value, Goal, Count),
        occurrences_of_var(Value, Clause, Count)
    ->  Marked = '$if_known'(Lookup, Then)
    ;   Marked = Goal
    ).

committing(Body, Guard, Rest) :-
    comma_list(Body, Goals),
    append(Before, [Cut|After], Goals),
    Cut == !,
    !,
    comma_list(Guard, Before),
    comma_list(Rest, [true|After]).

placed(Place, Goal) :-
    catch(Goal, error(pylearn(input(Fault)), Context),
          ( ignore(Context = Place),
            throw(error(pylearn(input(Fault)), Context))
          )).

unreadable(Goal) :-
    mapsubterms(shown, Goal, Shown),
    numbervars(Shown, 0, _, [singletons(true)]),
    throw(error(pylearn(input(unreadable_goal(Shown))), _)).

shown(Term, Shown) :-
    nonvar(Term),
    memberchk(Term-Shown, ['$row'-'$VAR'('Row'), '$cell'(Name)-Name]).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(no_rules))) -->
    [ 'there is no predict/2 to start from. Write rules such as ',
      '`predict(Row, yes) :- memberchk(colour = red, Row).`'
    ].
prolog:error_message(pylearn(input(unknown_attribute(Name)))) -->
    [ 'the rules look up ~q, but the examples have no such attribute. Correct its name.'-[Name] ].
prolog:error_message(pylearn(input(unreadable_goal(Goal)))) -->
    [ 'cannot revise a rule that asks ~W. '-
      [Goal, [quoted(true), numbervars(true), spacing(next_argument)]],
      'Look values up with memberchk(Name = Value, Row), and compare each with constants.'
    ].
prolog:error_message(pylearn(limit(tangled_rules))) -->
    { max_paths(Most) },
    [ 'the starting rules do not unfold into fewer than ~D conjunctions. '-[Most],
      'Write one clause for each positive case, with no recursion on the row.'
    ].
