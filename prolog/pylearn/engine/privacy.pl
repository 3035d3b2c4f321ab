:- module(pylearn_engine_privacy,
          [ open_modules/1,             % +KB
            forget_modules/1,           % +KB
            private_module/3,           % ?KB, ?Name, ?Module
            claim_module/3,             % +KB, +Name, -Module
            private_goal/3,             % +Module, +Goal, -Private
            private_clause/3,           % +Module, +Clause, -Private
            public_term/2               % +Term, -Shown
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).

/** <module> Private names for users' modules

A knowledge base is known by its own module, such as `'user@kb12'`, which stands in for `user`.
Each module that it loads or names gets a name of the same form: `geo` becomes `'geo@kb12'`, which
inherits from `'user@kb12'`. Goals and clauses are rewritten as they are read, only where a module
qualifies a goal, so data such as `geo:point` is left alone. Libraries keep their names, and
Prolog's hooks stay in the real `user`.
*/

:- dynamic registered/3.                % Module, KB, Name

%!  private_module(?KB, ?Name, ?Module) is nondet.
%
%   Module is what the knowledge base KB calls Name. KB's own module has the name `user`.

private_module(KB, Name, Module) :-
    registered(Module, KB, Name).

%!  open_modules(+KB) is det.
%
%   Create the module of a new knowledge base.

open_modules(KB) :-
    with_mutex(pylearn_modules, register(KB, KB, user, user)).

%!  forget_modules(+KB) is det.
%
%   Forget the names of a knowledge base that is closed.

forget_modules(KB) :-
    retractall(registered(_, KB, _)).

%!  claim_module(+KB, +Name, -Module) is det.
%
%   Module is KB's private module for Name, created if need be.

claim_module(KB, Name, Module) :-
    atom_concat(user, Suffix, KB),
    atom_concat(Name, Suffix, Module),
    with_mutex(pylearn_modules, register(Module, KB, Name, KB)).

register(Module, KB, Name, Base) :-
    (   registered(Module, _, _)
    ->  true
    ;   set_module(Module:base(Base)),
        assertz(registered(Module, KB, Name))
    ).

%   The module that Name stands for where it qualifies Term.

resolve(KB, Name, Term, Module) :-
    (   Name == user,
        shared_hook(Term)
    ->  Module = user
    ;   registered(Known, KB, Name)
    ->  Module = Known
    ;   shared(Name)
    ->  Module = Name
    ;   claim_module(KB, Name, Module)
    ).

%   Prolog looks for hooks such as portray/1 in the real `user` only.

shared_hook(Term) :-
    callable(Term),
    (   ( Term = Inner/_ ; Term = (Inner :- _) )
    ->  shared_hook(Inner)
    ;   functor(Term, Name, _),
        \+ memberchk(Name, [term_expansion, goal_expansion, file_search_path]),
        '$c_current_predicate'(Name, user:Head),
        '$get_predicate_attribute'(user:Head, multifile, 1)
    ).

shared(Name) :-
    registered(Name, _, _).
shared(Name) :-
    current_module(Name),
    (   module_property(Name, file(_))
    ;   \+ module_property(Name, class(user))
    ).
shared(prolog).
shared(Name) :-
    exists_source(library(Name)).

%!  private_clause(+Module, +Clause, -Private) is det.
%!  private_goal(+Module, +Goal, -Private) is det.
%
%   Rename the modules in a clause or goal that is read in Module. Outside a knowledge base,
%   nothing changes.

private_clause(Module, Clause, Private) :-
    rename_if_needed(Module, :, Clause, Private).

private_goal(Module, Goal, Private) :-
    rename_if_needed(Module, 0, Goal, Private).

rename_if_needed(Module, Role, Term, Private) :-
    (   registered(Module, KB, _),
        has_qualifier(Term)
    ->  rename(KB, Module, Role, Term, Private)
    ;   Private = Term
    ).

has_qualifier(Term) :-
    compound(Term),
    (   Term = _:_
    ->  true
    ;   arg(_, Term, Argument),
        has_qualifier(Argument)
    ->  true
    ).

%   Role is the term's place in a meta_predicate/1 declaration.

rename(KB, Module, Role, Term, Private) :-
    (   \+ ( compound(Term), is_code(Role) )
    ->  Private = Term
    ;   Term = Name:Inner,
        atom(Name)
    ->  resolve(KB, Name, Inner, Home),
        Private = Home:Renamed,
        rename(KB, Home, Role, Inner, Renamed)
    ;   Term = Name:Inner
    ->  (   Role == 0
        ->  Private = pylearn_engine_privacy:call_in(KB, Name, Inner)
        ;   Private = Term
        )
    ;   roles(Module, Role, Term, Roles)
    ->  compound_name_arguments(Term, Functor, Arguments),
        maplist(rename(KB, Module), Roles, Arguments, Renamed),
        compound_name_arguments(Private, Functor, Renamed)
    ;   Private = Term
    ).

is_code(Role) :-
    (   integer(Role)
    ->  true
    ;   memberchk(Role, [:, ^, //])
    ).

roles(Module, Role, Term, Roles) :-
    (   syntax_roles(Role, Term, Roles)
    ->  true
    ;   integer(Role),
        compound_name_arity(Term, Name, Given),
        Arity is Given + Role,
        functor(Head, Name, Arity),
        (   current_predicate(Name, Module:Head)
        ->  predicate_property(Module:Head, meta_predicate(Declared))
        ;   % Autoloading into Module would stop it from defining the predicate later.
            predicate_property(pylearn_autoloaded:Head, meta_predicate(Declared))
        ),
        findall(Each, ( between(1, Given, N), arg(N, Declared, Each) ), Roles)
    ).

syntax_roles(:, (_ :- _), [:, 0]).
syntax_roles(:, (_ => _), [:, 0]).
syntax_roles(:, (_ --> _), [:, //]).
syntax_roles(:, (:- _), [0]).
syntax_roles(:, (?- _), [0]).
syntax_roles(:, (_, _), [:, :]).
syntax_roles(:, [_|_], [:, :]).
syntax_roles(:, _/_, [:, ?]).
syntax_roles(:, _//_, [:, ?]).
syntax_roles(:, _ as _, [:, ?]).
syntax_roles(^, _^_, [?, ^]).
syntax_roles(^, Goal, Roles) :-
    roles(pylearn_autoloaded, 0, Goal, Roles).
syntax_roles(//, {_}, [0]).
syntax_roles(//, \+ _, [//]).
syntax_roles(//, Body, [//, //]) :-
    compound_name_arity(Body, Name, 2),
    memberchk(Name, [',', ;, '|', ->, *->]).
syntax_roles(_, _>>_, [?, 0]).

:- public call_in/3.

call_in(KB, Name, Goal) :-
    (   atom(Name)
    ->  resolve(KB, Name, Goal, Module)
    ;   Module = Name
    ),
    call(Module:Goal).

%!  public_term(+Term, -Shown) is det.
%
%   Shown is Term with modules under the names that the user gave them. The knowledge base's own
%   module is left out where it qualifies something.

public_term(Term, Shown) :-
    (   acyclic_term(Term)
    ->  publish(Term, Shown)
    ;   Shown = Term
    ).

publish(Term, Shown) :-
    (   atom(Term),
        registered(Term, _, Name)
    ->  Shown = Name
    ;   \+ compound(Term)
    ->  Shown = Term
    ;   Term = Module:Inner,
        atom(Module),
        registered(Module, Module, _)
    ->  publish(Inner, Shown)
    ;   subsumes_term(pylearn_engine_privacy:call_in(_, _, _), Term)
    ->  Term = _:call_in(_, Module, Inner),
        publish(Module:Inner, Shown)
    ;   compound_name_arguments(Term, Functor, Arguments),
        maplist(publish, Arguments, Published),
        compound_name_arguments(Shown, Functor, Published)
    ).
