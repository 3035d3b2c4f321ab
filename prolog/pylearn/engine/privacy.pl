:- module(pylearn_engine_privacy,
          [ open_modules/1,             % +KB
            forget_modules/1,           % +KB
            private_module/3,           % ?KB, ?Name, ?Module
            claim_module/3,             % +KB, +Name, -Module
            claim_test_unit/3,          % +Context, +Unit, +Options
            private_goal/3,             % +Module, +Goal, -Private
            private_clause/3,           % +Module, +Clause, -Private
            public_term/2               % +Term, -Shown
          ]).
:- set_module(class(library)).         % so that proofs do not look inside
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(prolog_wrap), [wrap_predicate/4]).

/** <module> Private names for users' modules

A knowledge base is known by its own module, such as `'user@kb12'`, which stands in for `user`.
Each module that it loads or names gets a name of the same form: `geo` becomes `'geo@kb12'`, which
inherits from `'user@kb12'`. Goals and clauses are rewritten as they are read, only where a module
qualifies a goal, so data such as `geo:point` is left alone. If such data is called after all, the
real `geo` forwards the call. Libraries keep their names, and Prolog's hooks stay in the real `user`.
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
    forall(( current_predicate(plunit:current_unit/4), registered(Module, KB, _) ),
           retractall(plunit:current_unit(_, Module, _, _))),
    retractall(registered(_, KB, _)).

%!  claim_module(+KB, +Name, -Module) is det.
%
%   Module is KB's private module for Name, created if need be.

claim_module(KB, Name, Module) :-
    atom_concat(user, Suffix, KB),
    atom_concat(Name, Suffix, Module),
    with_mutex(pylearn_modules, register(Module, KB, Name, KB)).

%!  claim_test_unit(+Context, +Unit, +Options) is det.
%
%   Give the plunit unit that is about to begin in the module Context a private module, and let
%   only its own knowledge base find it.

claim_test_unit(Context, Unit, Options) :-
    registered(Context, KB, _),
    use_module(library(plunit), []),
    wrap_predicate(plunit:unit_module(Any, Named), pylearn, Shared,
                   ( pylearn_engine_privacy:unit_module(Any, Named) -> true ; Shared )),
    unit_module(Unit, Module),
    retractall(plunit:current_unit(_, Module, _, _)),
    asserta(plunit:(current_unit(Unit, Module, Context, Options) :-
                        current_prolog_flag(pylearn_kb, KB))).

unit_module(Unit, Module) :-
    current_prolog_flag(pylearn_kb, KB),
    atom_concat(plunit_, Unit, Name),
    claim_module(KB, Name, Module).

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
        \+ memberchk(Name, [term_expansion, goal_expansion, file_search_path, library_directory]),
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
    ->  (   Role == 0,
            names_module_late(Term, Roles)
        ->  Private = pylearn_engine_privacy:call_renamed(KB, Module, Roles, Term)
        ;   rename_arguments(KB, Module, Roles, Term, Private)
        )
    ;   Private = Term
    ).

rename_arguments(KB, Module, Roles, Term, Private) :-
    compound_name_arguments(Term, Functor, Arguments),
    maplist(rename(KB, Module), Roles, Arguments, Renamed),
    compound_name_arguments(Private, Functor, Renamed).

%   As assertz(M:Fact) does.

names_module_late(Goal, [:|_]) :-
    arg(1, Goal, Argument),
    (   subsumes_term((_ :- _), Argument)
    ->  Argument = (Head :- _)
    ;   Head = Argument
    ),
    subsumes_term(_:_, Head),
    Head = Name:_,
    var(Name).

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

:- public call_in/3, call_renamed/4, forward/2.

call_in(KB, Name, Goal) :-
    must_be(atom, Name),
    resolve(KB, Name, Goal, Module),
    call(Module:Goal).

call_renamed(KB, Module, Roles, Goal) :-
    rename_arguments(KB, Module, Roles, Goal, Private),
    call(Module:Private).

%   Some calls name a module as the user spelled it: a goal that was passed as data, the hook of an
%   attributed variable, a function on a dict. That module gets a clause which serves every
%   knowledge base, by forwarding to the caller's own module.

:- multifile user:exception/3.

user:exception(undefined_predicate, Name:Functor/Arity, retry) :-
    current_prolog_flag(pylearn_kb, KB),
    registered(Module, KB, Name),
    Module \== KB,
    \+ shared(Name),
    functor(Head, Functor, Arity),
    current_predicate(Functor, Module:Head),
    with_mutex(pylearn_modules, define_forwarder(Name, Head)).

define_forwarder(Name, Head) :-
    (   '$get_predicate_attribute'(Name:Head, defined, 1)
    ->  true
    ;   functor(Head, Functor, Arity),
        module_transparent(Name:Functor/Arity),
        assertz(Name:(Head :- pylearn_engine_privacy:forward(Name, Head))),
        compile_predicates([Name:Functor/Arity])
    ).

forward(Name, Goal) :-
    current_prolog_flag(pylearn_kb, KB),
    call_in(KB, Name, Goal).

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
    ;   as_written(Term, Written)
    ->  publish(Written, Shown)
    ;   compound_name_arguments(Term, Functor, Arguments),
        maplist(publish, Arguments, Published),
        compound_name_arguments(Shown, Functor, Published)
    ).

as_written(Module:Call, Written) :-
    Module == pylearn_engine_privacy,
    compound(Call),
    as_written(Call, Written).
as_written(call_in(KB, Name, Goal), Name:Goal) :-
    atom(KB),
    registered(KB, KB, _).
as_written(call_renamed(KB, _, _, Goal), Goal) :-
    atom(KB),
    registered(KB, KB, _).
