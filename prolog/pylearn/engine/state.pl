:- module(pylearn_engine_state,
          [ merge_later_clauses/1,      % +KB
            facts/3,                    % +KB, +Except, -Facts
            restore_facts/2,            % +KB, +Facts
            save_settings/1,            % +KB
            restore_settings/1,         % +KB
            clear_state/1               % +KB
          ]).
:- use_module(privacy, [private_module/3]).
:- autoload(library(lists), [member/2]).

/** <module> What a knowledge base holds beside its files

Directives and goals leave dynamic clauses, flags and global variables. A failed load must put the
first back as they were, and each new thread needs its own copy of the others.
*/

:- dynamic setting/2.                   % KB, flag(Name, Value) or global(Name, Value)

own_predicate(Module, Name/Arity, Head) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)).

dynamic_predicate(KB, Module:Head) :-
    private_module(KB, _, Module),
    own_predicate(Module, _, Head),
    predicate_property(Module:Head, dynamic).

%!  merge_later_clauses(+KB) is det.
%
%   Let the next file add to KB's predicates. Prolog would have it replace them.

merge_later_clauses(KB) :-
    forall(own_predicate(KB, Predicate, _), multifile(KB:Predicate)).

%!  facts(+KB, +Except:list, -Facts:list) is det.
%
%   Facts has `Head-Clauses` for each dynamic predicate, but for clauses from the sources Except.

facts(KB, Except, Facts) :-
    findall(Head-Clauses, ( dynamic_predicate(KB, Head), clauses(Head, Except, Clauses) ), Facts).

clauses(Module:Head, Except, Clauses) :-
    findall(Module:(Head :- Body),
            ( clause(Module:Head, Body, Reference),
              \+ ( clause_property(Reference, source(Source)), memberchk(Source, Except) )
            ),
            Clauses).

%!  restore_facts(+KB, +Facts:list) is det.
%
%   Make the dynamic predicates what facts/3 found.

restore_facts(KB, Facts) :-
    forall(dynamic_predicate(KB, Head),
           (   \+ memberchk(Head-_, Facts)
           ->  abolish_predicate(Head)
           ;   memberchk(Head-Before, Facts),
               clauses(Head, [], After),
               After \=@= Before
           ->  retractall(Head),
               forall(member(Clause, Before), assertz(Clause))
           ;   true
           )).

abolish_predicate(Module:Head) :-
    (   predicate_property(Module:Head, dynamic)
    ->  retractall(Module:Head),
        '$set_predicate_attribute'(Module:Head, dynamic, false)
    ;   functor(Head, Name, Arity),
        catch(abolish(Module:Name/Arity), error(permission_error(_, _, _), _), true)
    ).

%!  save_settings(+KB) is det.
%!  restore_settings(+KB) is det.
%
%   Remember this thread's flags and global variables, and give them to another.

save_settings(KB) :-
    retractall(setting(KB, _)),
    forall(thread_setting(Setting), assertz(setting(KB, Setting))).

restore_settings(KB) :-
    forall(setting(KB, flag(Name, Value)), set_prolog_flag(Name, Value)),
    forall(setting(KB, global(Name, Value)), nb_setval(Name, Value)).

thread_setting(flag(Name, Value)) :-
    member(Name, [ occurs_check, prefer_rationals, iso, stack_limit, table_space, float_overflow,
                   float_zero_div, float_undefined, float_rounding, float_format
                 ]),
    current_prolog_flag(Name, Value).
thread_setting(global(Name, Value)) :-
    nb_current(Name, Value),
    \+ sub_atom(Name, 0, _, _, $),
    acyclic_term(Value).

%!  clear_state(+KB) is det.
%
%   Remove whatever is left in KB's modules.

clear_state(KB) :-
    forall(( private_module(KB, _, Module), own_predicate(Module, _, Head) ),
           abolish_predicate(Module:Head)),
    retractall(setting(KB, _)).
