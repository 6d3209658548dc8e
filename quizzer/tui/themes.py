from textual.theme import Theme

THEMES = (
    Theme(
        name="dark",
        primary="#7aa2f7",
        accent="#e0af68",
        success="#9ece6a",
        warning="#e0af68",
        error="#f7768e",
        foreground="#d5daf0",
        background="#181a24",
        surface="#222533",
        panel="#2c3044",
        variables={"muted": "#959cbd", "faint": "#444b6a"},
    ),
    Theme(
        name="light",
        primary="#2855b8",
        accent="#8a5200",
        success="#23701f",
        warning="#8a5200",
        error="#b8223c",
        foreground="#1f2333",
        background="#fbfaf7",
        surface="#eeede8",
        panel="#e0e1e6",
        dark=False,
        variables={"muted": "#5a6078", "faint": "#bfc2cf"},
    ),
)
