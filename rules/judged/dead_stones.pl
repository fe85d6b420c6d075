:- module(miai_dead_stones,
          [ ownership/2,                % ?Point, ?Lead
            doomed/1,                   % -Stones
            in_doubt/2,                 % +Dead, -Groups
            is_shut_in_by/2,            % +Set, +Chain
            leads/1,                    % -Leads
            hold/4                      % +Leads, +Colour, +Point, -Hold
          ]).

/** <module> Agreeing on the dead stones

The network and playouts give a first opinion, and the doubtful groups are read.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/life)).
:- use_module(miai_rules(exact/safety)).
:- use_module(miai_rules(internal/reading)).
:- use_module(nearness).
:- use_module(groups).

%!  ownership(?Point, ?Lead) is nondet.
%
%   Point is likelier to end up Black's than White's by Lead, from -1 to 1. That is
%   the mean of the network's opinion and of games that are played out at random,
%   though a stone gets no more than those games give it.

ownership(Point, Lead) :-
    maybe_point(Point),
    leads(Leads),
    get_dict(Point, Leads, Lead).

leads(Leads) :-
    remembered(played_out(Leads)).

%   hold(+Leads, +Colour, +Point, -Hold): the lead, from Colour's side.

hold(Leads, black, Point, Hold) :- get_dict(Point, Leads, Hold).
hold(Leads, white, Point, Hold) :- get_dict(Point, Leads, Lead), Hold is -Lead.

played_out(Leads) :-
    goban:python(ownership, Pairs),
    dict_pairs(Leads, leads, Pairs).

%   doomed(-Stones): those that can be captured, if the firm stones stand.

doomed([]) :-
    ruleset('tromp-taylor'),
    !.
doomed(Dead) :-
    findall(Chain, in_question(Chain), Doubtful),
    (   Doubtful == []
    ->  Lost = []
    ;   remembered(first_opinion(Leads)),
        lost(Leads, Doubtful, Lost)
    ),
    findall(Stone,
            (   member(Chain, Lost),
                chain_stone(Chain, Stone)
            ;   pass_secure(Owner, Stone),
                opponent(Owner, Loser),
                stone(Stone, Loser)
            ),
            All),
    sort(All, Dead).

in_question(Chain) :-
    findall(Point, pass_secure(_, Point), Points),
    point_set(Points, IsSecure),
    chain(Chain, _),
    \+ in_set(IsSecure, Chain).

first_opinion(Leads) :-
    leads(Played),
    findall(Chain, in_question(Chain), Chains),
    foldl(read_for_last_ko, Chains, Played, Leads).

%   in_doubt(+Dead, -Groups): the stones of each group that could go either way, or
%   that reading has judged against the first opinion.

in_doubt(Dead, Groups) :-
    remembered(first_opinion(Leads)),
    findall(Chain, ( in_question(Chain),
                     own_hold(Leads, Chain, Hold),
                     ( memberchk(Chain, Dead) -> Hold > -0.25 ; Hold < 0.25 )
                   ), Chains),
    point_set(Chains, IsDoubtful),
    components(is_companion(Leads, IsDoubtful), Chains, Parts),
    findall(Stones, ( member(Part, Parts),
                      setof(Stone, Chain^( member(Chain, Part), chain_stone(Chain, Stone) ), Stones)
                    ), Groups).

%   Playouts never wait to start a ko. By Japanese rules a cramped group with enemy
%   stones inside may die of one, and then its points and theirs are the attacker's.

read_for_last_ko(Chain, Played, Leads) :-
    ruleset(japanese),
    own_hold(Played, Chain, Hold),
    Hold > -0.92,
    size(Chain, Size),
    Size >= 4,
    findall(Enemy, (touches(Chain, Enemy), is_inside(Chain, Enemy)), Inside),
    Inside \== [],
    room([Chain], Room),
    Room =< 8,
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    findall(Wall, (touches(Chain, Wall), \+ memberchk(Wall, Inside)), Walls),
    forall(member(Wall, Walls), is_firm(Played, Wall)),
    Fight = life([Chain], Owner, Walls, [], survive),
    as_hint(with_effort(life, ( wins_second(Fight, Attacker), is_read_out(Fight, Owner) ))),
    !,
    ( Attacker == black -> Lead = 1 ; Lead = -1 ),
    findall(Stone-Lead, (member(Own, [Chain|Inside]), chain_stone(Own, Stone)), Pairs),
    put_dict(Pairs, Played, Leads).
read_for_last_ko(_, Leads, Leads).

is_inside(Chain, Enemy) :-
    size(Enemy, Size),
    Size =< 4,
    forall(touches(Enemy, Other), same_chain(Chain, Other)),
    room([Enemy], Room),
    Room =< 4.

%   A group is dead if it is killed even when its owner moves first. Random play
%   gives sekis away and misplays races, so it settles only the clear cases.

lost(Leads, Chains, Lost) :-
    partition(is_firm(Leads), Chains, _, Weak),
    point_set(Weak, IsWeak),
    components(is_companion(Leads, IsWeak), Weak, Groups),
    findall(Chain, (chain(Chain, _), \+ in_set(IsWeak, Chain)), Safe),
    findall(Chain, (member(Group, Groups), lost_of(Leads, Safe, Group, Chain)), Both),
    point_set(Both, IsLost),
    exclude(outlasts(IsLost), Both, Lost).

%   In a race, each side was read as if the other stood firm.

outlasts(IsLost, Chain) :-
    is_shut_in_by(IsLost, Chain),
    once(( touches(Chain, Enemy), touches(Enemy, Other), \+ in_set(IsLost, Other) )).

is_shut_in_by(Set, Chain) :-
    once(touches(Chain, _)),
    forall(touches(Chain, Enemy), in_set(Set, Enemy)).

own_hold(Leads, Chain, Hold) :-
    stone(Chain, Owner),
    hold(Leads, Owner, Chain, Hold).

is_firm(Leads, Chain) :-
    seems_firm(Leads, Chain),
    \+ ( touches(Chain, Enemy), is_race(Chain, Enemy), \+ seems_firm(Leads, Enemy) ).

seems_firm(Leads, Chain) :-
    own_hold(Leads, Chain, Hold),
    Hold > 0.6.

is_race(Chain, Enemy) :-
    liberties(Chain, Own),
    liberties(Enemy, Theirs),
    Own =< Theirs + 2,
    Own =< 6,
    Theirs >= 2,
    \+ pass_alive(Chain),
    size(Enemy, Size),
    Size >= 2,
    once(( liberty(Chain, Shared), liberty(Enemy, Shared) )).

is_companion(Leads, IsWeak, X, Y) :-
    near(X, Y),
    in_set(IsWeak, Y),
    own_hold(Leads, X, One),
    own_hold(Leads, Y, Other),
    abs(One - Other) < 0.3.

lost_of(Leads, Safe, Group, Chain) :-
    largest(Group, Targets),
    Targets = [Main|_],
    own_hold(Leads, Main, Hold),
    stone(Main, Owner),
    (   Hold < -0.92,
        \+ ( touches(Main, Enemy), is_race(Enemy, Main) )
    ->  true
    ;   size(Main, Size),
        Verdict = is_lost(life(Targets, Owner, Safe, [], survive), Owner, Size, Hold),
        (   Hold > -0.3
        ->  as_hint(with_effort(life, Verdict))
        ;   as_hint(at_a_glance(Verdict))
        )
    ),
    member(Chain, Group).

%   Reading overrules the first opinion if that is divided, or if it proves that the
%   group needs no move. A reading that was not finished saves nothing. It takes the
%   firm stones on trust, so it may be wrong too.

is_lost(Fight, Owner, Size, Hold) :-
    reading(Fight, Owner, Outcome, Move),
    \+ ( Outcome-Move == outright(Owner)-pass, is_read_out(Fight, Owner) ),
    (   Outcome = outright(Winner),
        ( abs(Hold) < 0.3 ; Hold > 0, Size >= 4 ),
        ( Winner \== Owner ; is_read_out(Fight, Owner) )
    ->  Winner \== Owner
    ;   Hold < 0
    ).
