:- module(miai_urgency,
          [ urgent_subgame/3,           % ?Points, ?Saving, ?Killing
            judged_regions/2,           % +Large, -Regions
            leans_to/3                  % +Leads, +Colour, +Point
          ]).

/** <module> Splitting what pass-alive stones don't

After Keh-Hsun Chen, a subgame is urgent if a group's life hangs on it, and calm
otherwise.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/life)).
:- use_module(groups).
:- use_module(dead_stones).

%!  urgent_subgame(?Points, ?Saving, ?Killing) is nondet.
%
%   Points hold a group that lives if its owner plays Saving, and dies if the
%   opponent plays Killing, with any other such groups that share its points.

urgent_subgame(Points, Saving, Killing) :-
    maybe_points(Points),
    remembered(urgent_subgames(Subgames)),
    member(Found-[_, Saving, Killing], Subgames),
    same_points(Points, Found).

%   Each is its points and a verdict: a stone of the group, and the two moves.

urgent_subgames(Subgames) :-
    findall(Size-(Points-Verdict), (in_the_balance(Points, Verdict), length(Points, Size)), Found),
    sort(1, @>=, Found, Sorted),
    pairs_values(Sorted, Largest),
    foldl(merged, Largest, [], Subgames).

merged(Points-Verdict, Before, [All-Main|Apart]) :-
    partition(overlaps(Points), Before, Joined, Apart),
    pairs_keys_values(Joined, Parts, Verdicts),
    ord_union([Points|Parts], All),
    append(Verdicts, [Verdict], [Main|_]).

overlaps(Points, Others-_) :-
    ord_intersect(Points, Others).

in_the_balance(Points, [Stone, Saving, Killing]) :-
    distinct(Chains, ( chain(Chain, _), \+ pass_alive(Chain), group_stones(Chain, Chains) )),
    Chains = [Stone|_],
    once(( adjacent(Stone, Next), same_chain(Stone, Next) )),
    elbow_room(Stone, Room),
    Room =< 14,
    at_a_glance(with_ko(( best(kills(Chains, Killing)), Killing \== pass,
                          best(lives(Chains, Saving)), Saving \== pass
                        ))),
    findall(Point, (member(Own, Chains), (chain_stone(Own, Point) ; liberty(Own, Point))), All),
    sort([Saving, Killing|All], Points).

judged_regions(Large, Regions) :-
    leads(Leads),
    findall(Point, (member(region(Points, _, _), Large), member(Point, Points)), All),
    sort(All, Open),
    remembered(urgent_subgames(Found)),
    findall(region(Points, [], [])-Verdict,
            ( member(Points-Verdict, Found), ord_subset(Points, Open) ),
            Urgent),
    findall(Region-[], (member(Whole, Large), calm(Leads, Urgent, Whole, Region)), Calm),
    append(Urgent, Calm, Regions).

calm(Leads, Urgent, Whole, Region) :-
    divided(is_fixed(Leads, Urgent), Whole, Parts),
    member(Part, Parts),
    (   has_at_most(7, Part)
    ->  Region = Part
    ;   divided(quiet_point(Leads), Part, Pieces),
        member(Region, Pieces)
    ).

is_fixed(Leads, Urgent, Colour, Point) :-
    (   member(region(Points, _, _)-[Stone|_], Urgent),
        ord_memberchk(Point, Points)
    ->  stone(Stone, Colour)
    ;   firm_stone(Leads, Colour, Point)
    ).

firm_stone(Leads, Colour, Point) :-
    stone(Point, Colour),
    names_chain(Chain, Point),
    leans_to(Leads, Colour, Chain),
    liberties(Chain, Count),
    (   Count >= 4
    ->  true
    ;   Count >= 2,
        once(( liberty(Chain, Liberty), quiet_point(Leads, Colour, Liberty) ))
    ).

quiet_point(Leads, Colour, Point) :-
    leans_to(Leads, Colour, Point),
    forall(adjacent(Point, Next), leans_to(Leads, Colour, Next)).

leans_to(Leads, Colour, Point) :-
    hold(Leads, Colour, Point, Hold),
    Hold > 0.6.
