:- module(pylearn_engine_requests,
          [ answer/3,                   % +Request, +KB, -Json
            catch_up/2,                 % +KB, +Version
            footprint/2                 % +KB, ?Footprint
          ]).
:- use_module(loading, [load_source/4]).
:- use_module(privacy, [private_module/3, public_term/2]).
:- use_module(reading, [read_goal/4, bind_variables/3]).
:- use_module(state, [restore_settings/1]).
:- use_module(wire, [term_json/2]).
:- autoload(library(lists), [member/2]).

/** <module> What a worker can be asked to do */

%!  answer(+Request, +KB, -Json) is nondet.
%
%   Only a query has several answers. Each is a row in the Form asked for, and the first comes with
%   the names of the goal's variables.

answer(query(Text, Values, Form), KB, Json) :-
    read_goal(KB, Text, Goal, Bindings),
    bind_variables(Values, Bindings, Free),
    shown(Free, Names, Variables),
    Seen = seen(false),
    call(KB:Goal),
    row(Form, KB, Names, Variables, Row),
    (   arg(1, Seen, false)
    ->  nb_setarg(1, Seen, true),
        term_json(first(Names, Row), Json)
    ;   term_json(Row, Json)
    ).
answer(call(Module:Goal), _, Json) :-
    (   call(Module:Goal, Result)
    ->  term_json(Result, Json)
    ;   functor(Goal, Name, Inputs),
        Arity is Inputs + 1,
        throw(error(pylearn(step_failed(Module:Name/Arity)), _))
    ).
answer(load(Name, Text), KB, Json) :-
    load_source(KB, Name, Text, Loaded),
    term_json(Loaded, Json).
answer(add(Name, Count, Columns), KB, []) :-
    length(Columns, Arity),
    changeable(KB, Name, Arity),
    add_rows(Count, Columns, Name, KB).
answer(retract(Name, Row), KB, Count) :-
    Fact =.. [Name|Row],
    (   current_predicate(Name, KB:Fact)
    ->  length(Row, Arity),
        changeable(KB, Name, Arity),
        findall(x, retract(KB:(Fact :- true)), Removed),
        length(Removed, Count)
    ;   Count = 0
    ).

shown([], [], []).
shown([Name = Variable|Bindings], Names, Variables) :-
    (   sub_atom(Name, 0, _, _, '_')
    ->  shown(Bindings, Names, Variables)
    ;   Names = [Name|MoreNames],
        Variables = [Variable|MoreVariables],
        shown(Bindings, MoreNames, MoreVariables)
    ).

row(values, KB, _, Variables, Row) :-
    (   term_attvars(Variables, []),
        '$tbl_delay_list'([])
    ->  Row = Variables
    ;   residue(KB, Variables, Values, Constraints),
        Row = constrained(Values, Constraints)
    ).
row(truth, _, _, _, Truth) :-
    (   '$tbl_delay_list'([])
    ->  Truth = true
    ;   Truth = undefined
    ).
row(text, KB, Names, Variables, Row) :-
    residue(KB, Variables, Values0, Constraints),
    (   acyclic_term(Values0)
    ->  must_be_shallow(Values0, 200_000)
    ;   true
    ),
    public_term(Values0, Values),
    equations(Names, Values, Goals, Constraints),
    term_variables(Goals, Unnamed),
    name_unnamed(Unnamed, 1),
    findall(Text, ( member(Goal, Goals), goal_text(KB, Goal, Text) ), Row).

%   An answer that the well-founded semantics leaves open has the constraint `undefined`.

residue(KB, Variables, Values, Constraints) :-
    copy_term(Variables, Values, Qualified),
    unqualified(Qualified, KB, Goals),
    (   '$tbl_delay_list'([])
    ->  Constraints = Goals
    ;   Constraints = [undefined|Goals]
    ).

unqualified([], _, []).
unqualified([Qualified|MoreQualified], KB, [Goal|Goals]) :-
    (   Qualified = _:Plain,
        current_predicate(_, KB:Plain)
    ->  public_term(Plain, Goal)
    ;   public_term(Qualified, Goal)
    ),
    unqualified(MoreQualified, KB, Goals).

%   Prolog's writer recurses in C, and has no guard against overflow when it is embedded.

must_be_shallow(Term, Levels) :-
    (   Levels < 0
    ->  throw(error(pylearn(limit(too_deep_to_print)), _))
    ;   \+ compound(Term)
    ->  true
    ;   Below is Levels - 1,
        (   Term = [Head|Tail]
        ->  must_be_shallow(Head, Below),
            must_be_shallow(Tail, Levels)
        ;   forall(arg(_, Term, Argument), must_be_shallow(Argument, Below))
        )
    ).

equations([], [], Goals, Goals).
equations([Name|Names], [Value|Values], Goals, Tail) :-
    (   var(Value)
    ->  Value = '$VAR'(Name),
        Goals = More
    ;   Goals = ['$VAR'(Name) = Value|More]
    ),
    equations(Names, Values, More, Tail).

name_unnamed([], _).
name_unnamed(['$VAR'(Name)|Variables], N) :-
    atom_concat('_', N, Name),
    Next is N + 1,
    name_unnamed(Variables, Next).

goal_text(KB, Goal, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), cycles(true), module(KB)],
    (   Goal = ('$VAR'(Name) = Value)
    ->  format(atom(Text), "~w = ~W", [Name, Value, [priority(699)|Options]])
    ;   format(atom(Text), "~W", [Goal, [priority(999)|Options]])
    ).

add_rows(0, _, _, _) :-
    !.
add_rows(Count, Columns, Name, KB) :-
    first_row(Columns, Row, Rests),
    Fact =.. [Name|Row],
    assertz(KB:(Fact :- true)),
    succ(Left, Count),
    add_rows(Left, Rests, Name, KB).

first_row([], [], []).
first_row([[Cell|Rest]|Columns], [Cell|Row], [Rest|Rests]) :-
    first_row(Columns, Row, Rests).

changeable(KB, Name, Arity) :-
    functor(Head, Name, Arity),
    (   current_predicate(Name, KB:Head),
        predicate_property(KB:Head, imported_from(Home))
    ->  (   private_module(KB, _, Home)
        ->  dynamic(Home:Name/Arity)
        ;   throw(error(pylearn(input(shared_predicate(Name/Arity, Home))), _))
        )
    ;   dynamic(KB:Name/Arity)
    ).

%!  catch_up(+KB, +Version) is det.
%
%   Tables, flags and global variables belong to a thread. Bring this one's up to date with
%   Version, `Loads-Changes`, which counts what Python has done to the knowledge base.

catch_up(KB, Loads-Changes) :-
    when_changed('$pylearn_loads', Loads, 0, restore_settings(KB)),
    when_changed('$pylearn_changes', Changes, Changes, abolish_all_tables).

%   The counts are kept apart because a compound global would pin each request on the stack.

when_changed(Key, Count, AtStart, Goal) :-
    (   nb_current(Key, Seen)
    ->  true
    ;   Seen = AtStart
    ),
    (   Seen == Count
    ->  true
    ;   call(Goal)
    ),
    nb_setval(Key, Count).

%!  footprint(+KB, ?Footprint) is semidet.
%
%   Footprint changes whenever the knowledge base does, or something is printed.

footprint(KB, Printed-Generations) :-
    character_count(user_output, Printed),
    findall(Generation,
            ( private_module(KB, _, Module),
              module_property(Module, last_modified_generation(Generation))
            ),
            Generations).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(step_failed(Predicate))) -->
    [ '~q failed, which is a fault in pylearn. Please report it.'-[Predicate] ].
prolog:error_message(pylearn(input(shared_predicate(Predicate, Home)))) -->
    [ '~q belongs to Prolog\'s module ~q. Give the facts another name.'-[Predicate, Home] ].
prolog:error_message(pylearn(limit(too_deep_to_print))) -->
    [ 'the answer is nested too deeply to print. Begin its variable\'s name with _.' ].
