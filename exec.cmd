@rem "npm start" begins with exec, so that signals reach Patchbay. Windows has no such command but this one.
@%*
