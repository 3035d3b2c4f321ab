:- module(pylearn_tables_background,
          [ declarations/2              % +Module, -Declarations
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../kinds', [module_links/2]).

/** <module> What a knowledge base declares about a table's values
*/

%!  declarations(+Module, -Declarations:list) is det.
%
%   Declarations is `[Kinds, Orders, Sets]`: the argument lists of the answers that Module gives
%   for kind_of/2, ordered/2 and set_valued/2. It need not define any of them.
%
%   @error pylearn(input(open_declaration(Fact))) if an answer holds a variable.

declarations(Module, [Kinds, Orders, Sets]) :-
    module_links(Module, Links),
    findall([Child, Parent], member(kind_of(Child, Parent), Links), Kinds),
    findall([Column, Values], declared(Module, ordered(Column, Values)), Orders),
    findall([Column, Separator], declared(Module, set_valued(Column, Separator)), Sets).

declared(Module, Fact) :-
    current_predicate(_, Module:Fact),
    call(Module:Fact),
    (   ground(Fact)
    ->  true
    ;   throw(error(pylearn(input(open_declaration(Fact))), _))
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(input(open_declaration(Fact)))) -->
    { copy_term(Fact, Shown),
      numbervars(Shown, 0, _, [singletons(true)])
    },
    [ '~W has a variable for a name. Quote names that start with a capital.'-
      [Shown, [quoted(true), numbervars(true), spacing(next_argument)]]
    ].
