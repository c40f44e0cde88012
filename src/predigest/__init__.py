"""predigest turns a day of research notes into one brief.

The supported interfaces are the command line, the briefs' JSON, the SQL views and the flows in
`predigest.flows.briefs`. Every other module is private.
"""

__version__ = "0.1.0"
