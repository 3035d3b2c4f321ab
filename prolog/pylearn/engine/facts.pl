:- module(pylearn_engine_facts,
          [ load_run_of_facts/2,        % +Module, +Fact
            trust_present_macros/0
          ]).
:- set_prolog_flag(optimise, true).

/** <module> A fast lane for facts

Most of a large knowledge base is ground facts, and Prolog's loader spends several times longer
offering each to macros than storing it. This module stores runs of such facts directly, with
their file and line, wherever no macro could want them.
*/

:- dynamic harmless/1.                  % a term_expansion clause that leaves facts alone

%!  load_run_of_facts(+Module, +Fact) is semidet.
%
%   Store Fact, which the loader has just read, and the plain facts that follow it. Fails, and does
%   nothing, if Fact is not plain. The loader goes on at the first term that is not.

load_run_of_facts(Module, Fact) :-
    plain(Module, Fact),
    prolog_load_context(term, Read),
    Read == Fact,                       % and not what a macro made of it
    prolog_load_context(stream, In),
    '$load_input'(stream(Owner), In),
    source_location(File, Line),
    !,
    '$record_clause'(Fact, Owner, File:Line),
    load_rest(In, Module, Owner, File, Fact).

load_rest(In, Module, Owner, File, Last) :-
    stream_property(In, position(Before)),
    read_term(In, Term, [module(Module), term_position(Start)]),
    (   (   compound(Term),
            compound_name_arity(Term, Name, Arity),
            compound_name_arity(Last, Name, Arity)
        ->  ground(Term)
        ;   plain(Module, Term)
        )
    ->  arg(2, Start, Line),
        '$record_clause'(Term, Owner, File:Line),
        load_rest(In, Module, Owner, File, Term)
    ;   set_stream_position(In, Before)
    ).

plain(Module, Term) :-
    compound(Term),
    ground(Term),
    compound_name_arity(Term, Name, Arity),
    \+ memberchk(Name, [:-, ?-, -->, =>, ==>, ?=>, :, :=, '[|]', term_expansion]),
    compound_name_arity(Any, Name, Arity),
    \+ '$c_current_predicate'(_, system:Any),
    \+ ( '$c_current_predicate'(_, Module:Any),
         '$get_predicate_attribute'(Module:Any, imported, _)
       ),
    \+ ( default_module(Module, Home),
         macro(Home, Any, Reference),
         \+ harmless(Reference)
       ).

macro(Module, Term, Reference) :-
    (   Head = term_expansion(Term, _)
    ;   Head = term_expansion(Term, _, _, _)
    ),
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, defined, 1),
    clause(Module:Head, _, Reference).

%!  trust_present_macros is det.
%
%   The macros that Prolog and pylearn start with leave plain facts alone.

trust_present_macros :-
    forall(macro(system, _, Reference), assertz(harmless(Reference))).
